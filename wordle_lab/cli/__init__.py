"""The `wordle-lab` command."""

import io
import os
import shlex
import sys
from collections.abc import Sequence

from ..errors import FLAGS, LabError
from ..support.notices import announce
from .analysis import openers
from .flags import parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A Windows pipe could not take most alphabets, nor UTF-8 a Latin-1 file name.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = parser().parse_args(argv or ["--help"])
    args.command_line = shlex.join(["wordle-lab", *argv])
    os.environ[FLAGS] = "1"
    try:
        args.run(args)
        sys.stdout.flush()
    except LabError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        announce("Stopped. Run the same command to resume." if args.run is openers else "Stopped.")
        return 130
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # Python flushes once more as it exits, which would fail again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # which is no fault, when piped into `head`
            cause = f"{error.strerror or error}."
            return _fail(f"{error.filename}: {cause}" if error.filename else cause)
    except MemoryError:
        return _fail("Out of memory. Use a shorter list, or lower WORDLE_LAB_MEMORY_MB.")
    finally:
        del os.environ[FLAGS]
    return 0


def _fail(message: str) -> int:
    print(f"wordle-lab: {message}", file=sys.stderr)
    return 1
