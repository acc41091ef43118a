"""The command line: one module per command, imported on demand, behind one error boundary."""

import argparse
import contextlib
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from functools import partial

from claimcheck import __version__
from claimcheck.errors import ClaimcheckError

# Each module has `add_arguments(parser)` and `run(args) -> int`; `args.directory` is where to start.
COMMANDS = {
    "check": "check the claims in a repository's documents",
    "pin": "say what each doubtful count is about",
    "repin": "rewrite stale sizes in place",
    "audit": "judge one sentence, and word what can be supported",
    "report": "write the staleness report",
    "gates": "show what each runner enforces",
    "corpus": "show each corpus: exists, iterated, compared, vacuous",
    "diff": "compare two images, or two folders of them",
    "run": "render a lane's scenes and judge them",
    "capture": "make references with a corpus's oracle lane",
    "record": "keep test reports, or a runner's log, as a run record",
    "mutate": "prove that a check can go red",
    "init": "start claimcheck.yaml with what is certain",
    "server": "serve an editor, by the Language Server Protocol",
    "explain": "print a rule's page",
}
# Adding an argument makes a formatter, and to measure the terminal for it takes three libraries.
_UNMEASURED = partial(argparse.HelpFormatter, width=80)


def _add_directory(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "-C", dest="directory", metavar="DIR", default=default, help="run as if started in DIR"
    )


def _top_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="claimcheck",
        usage="claimcheck [-C DIR] COMMAND ...",
        description="Check what a repository's documents claim against what the repository holds.",
        epilog="commands:\n" + "\n".join(f"  {name:9} {job}" for name, job in COMMANDS.items()),
        formatter_class=_UNMEASURED,
    )
    parser.add_argument("--version", action="version", version=f"claimcheck {__version__}")
    _add_directory(parser, ".")
    parser.add_argument(
        "command", nargs=argparse.PARSER, choices=COMMANDS, metavar="COMMAND", help=argparse.SUPPRESS
    )
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    return parser


def _dispatch(argv: Sequence[str]) -> int:
    top = _top_parser().parse_args(argv)
    name, *rest = top.command
    command = importlib.import_module(f"claimcheck.cli.{name}")
    parser = argparse.ArgumentParser(
        prog=f"claimcheck {name}", description=COMMANDS[name], formatter_class=_UNMEASURED
    )
    _add_directory(parser, top.directory)
    command.add_arguments(parser)
    parser.formatter_class = argparse.HelpFormatter
    args, surplus = parser.parse_known_args(rest)
    if surplus:  # paths may stand on both sides of an option, but `mutate` takes a whole command line
        args = parser.parse_args(rest) if name == "mutate" else parser.parse_intermixed_args(rest)
    status: int = command.run(args)
    sys.stdout.flush()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Return the exit status for `argv`; without it, be the program and end the process."""
    if argv is not None:
        return _guarded(argv)
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions:
        # In another locale a file's name would no longer equal its mention in a document.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    status = _guarded(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, AttributeError):
            stream.flush()
    os._exit(status)  # freeing every object first would take a twentieth of a repeat


def _guarded(argv: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # documents hold more than some locales can show
    # Looking for cycles as often as usual takes a third of a run; never looking, half as much memory again.
    gc.set_threshold(100_000, 50, 1000)
    try:
        return _dispatch(argv)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 2
    except ClaimcheckError as error:
        message = str(error)
    except OSError as error:
        message = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
    except MemoryError:
        message = "out of memory"
    except Exception as error:
        if os.environ.get("CLAIMCHECK_DEBUG"):
            raise
        message = f"internal error: {error!r}. Set CLAIMCHECK_DEBUG=1 for a traceback to report."
    from claimcheck.output.text import printable

    print(f"claimcheck: {printable(message)}", file=sys.stderr)
    return 2
