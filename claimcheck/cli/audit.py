"""`claimcheck audit`."""

import argparse
import sys

from claimcheck.cli import options
from claimcheck.errors import ClaimcheckError
from claimcheck.output.audit import as_json, render
from claimcheck.pipeline.audit import MAX_CHARACTERS, audit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "what",
        nargs="?",
        default="-",
        metavar="SENTENCE|PATH:LINE",
        help="by default, or with -, standard input",
    )
    parser.add_argument("--rerun", action="store_true", help="first run and record the lane behind the claim")
    options.add_evidence(parser)
    options.add_format(parser)


def _standard_input() -> str:
    if sys.stdin is None or sys.stdin.isatty():
        raise ClaimcheckError("give a sentence in quotes or PATH:LINE, or pipe text in")
    # One more than the limit, in the widest encoding, so that too much is refused and never cut short.
    return sys.stdin.buffer.read(4 * MAX_CHARACTERS + 4).decode(errors="replace")


def run(args: argparse.Namespace) -> int:
    what = _standard_input() if args.what == "-" else args.what
    with options.working(args) as repository:
        found = repository.shown(audit(repository, what, rerun=args.rerun))
    print(as_json(found) if args.format == "json" else render(found, options.style(args)))
    return int(found.verdict != "supported")
