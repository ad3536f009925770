"""The log, on standard error. It holds no addresses of pages, since some are invitations."""

import logging
import time

_REPEAT_SECONDS = 10


class _Briefly(logging.Filter):
    """While Redis is away, Docket logs a traceback several times a second."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.name.startswith("docket"):
            return True
        if record.exc_info:
            record.msg, record.args = f"{record.getMessage()}: {record.exc_info[1]!r}", None
            record.exc_info = None
        place = (record.pathname, record.lineno)
        if time.time() - self._said_at.get(place, 0) < _REPEAT_SECONDS:
            return False
        self._said_at[place] = time.time()
        return True


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_Briefly())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
