"""The process that reads and writes records. It ends when the site closes its input.

A job is two frames, a pickled function and the file's bytes. The answer is one pickled frame.
"""

import gc
import os
import pickle
import signal
import struct
import sys

from wuzi.i18n import UserError

FRAME_LENGTH = struct.Struct("!Q")


def _read_frame() -> bytes:
    if not (header := sys.stdin.buffer.read(FRAME_LENGTH.size)):
        os._exit(0)
    return sys.stdin.buffer.read(*FRAME_LENGTH.unpack(header))


def _answer() -> bytes:
    work, data = pickle.loads(_read_frame()), _read_frame()
    try:
        return pickle.dumps(work(data))
    except UserError as refusal:
        return pickle.dumps(refusal)
    except MemoryError:
        os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # the site's own process comes first when cores are short
    gc.disable()  # collecting among a million nodes would take longer than making them
    while True:
        answer = _answer()
        try:
            sys.stdout.buffer.write(FRAME_LENGTH.pack(len(answer)) + answer)
            sys.stdout.buffer.flush()
        except OSError:  # the site has gone
            os._exit(0)
        gc.collect(0)


if __name__ == "__main__":
    main()
