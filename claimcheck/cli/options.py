"""Options that several commands share."""

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, TextIO

from claimcheck.errors import ClaimcheckError
from claimcheck.output.style import Style

if TYPE_CHECKING:
    from claimcheck.tree.repository import Repository

_NARROWEST = 40


def add_format(parser: argparse.ArgumentParser, *formats: str) -> None:
    """Add `--format` (text, json and any others) and `--color`."""
    parser.add_argument(
        "--format", choices=("text", "json", *formats), default="text", help="what to print (default: text)"
    )
    add_colour(parser)


def add_colour(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--color",
        choices=("auto", "always", "never"),
        default="auto",
        help="auto means on a terminal, unless NO_COLOR is set",
    )


def add_cache(parser: argparse.ArgumentParser) -> None:
    """Add `--no-cache`, for `Repository(args.directory, cache=args.cache)`."""
    parser.add_argument(
        "--no-cache", dest="cache", action="store_false", help="neither read nor write the cache"
    )


def add_evidence(parser: argparse.ArgumentParser) -> None:
    """Add the options that `repository` reads."""
    parser.add_argument(
        "--results",
        action="append",
        default=[],
        metavar="FILE",
        help="a test or coverage report of this tree; may be repeated",
    )
    parser.add_argument("--evidence", metavar="DIR", help="the documents describe the repository in DIR")
    parser.add_argument("--at", metavar="REV", help="take the evidence from this revision")
    add_cache(parser)


def repository(args: argparse.Namespace) -> "Repository":
    from claimcheck.pipeline.opening import open_repository

    if getattr(args, "rerun", False) and (args.evidence, args.at) != (None, None):
        raise ClaimcheckError("--rerun runs and records in this work tree, so not with --evidence or --at")
    return open_repository(
        args.directory, cache=args.cache, results=args.results, evidence=args.evidence, at=args.at
    )


@contextlib.contextmanager
def working(args: argparse.Namespace) -> Iterator["Repository"]:
    """Open the repository for one command, and show progress meanwhile."""
    from claimcheck.progress import shown_on

    with repository(args) as opened, shown_on(sys.stderr):
        yield opened


def style(args: argparse.Namespace, stream: TextIO | None = None) -> Style:
    """Return how to print to `stream`, by default standard output."""
    stream = stream or sys.stdout
    terminal = stream.isatty()
    wanted = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    columns = os.environ.get("COLUMNS", "")
    width = (
        int(columns) if columns.isdecimal() else terminal and os.get_terminal_size(stream.fileno()).columns
    )
    return Style(
        colour=args.color == "always" or (args.color == "auto" and wanted),
        width=max(width, _NARROWEST) if width else None,
    )
