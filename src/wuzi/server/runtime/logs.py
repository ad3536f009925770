"""The log, on standard error. It never holds a page's URL, since some URLs are invitations."""

import logging
import time

_REPEAT_SECONDS = 10


class _DocketFilter(logging.Filter):
    """Shortens and thins out the tracebacks that Docket logs while Redis is unreachable."""

    def __init__(self) -> None:
        super().__init__()
        self._logged_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.name.startswith("docket"):
            return True
        if record.exc_info:
            record.msg, record.args = f"{record.getMessage()}: {record.exc_info[1]!r}", None
            record.exc_info = None
        place = (record.pathname, record.lineno)
        if time.time() - self._logged_at.get(place, 0) < _REPEAT_SECONDS:
            return False
        self._logged_at[place] = time.time()
        return True


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_DocketFilter())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
