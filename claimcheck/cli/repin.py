"""`claimcheck repin`."""

import argparse
import io
import sys

from claimcheck.cli import options
from claimcheck.cli.check import add_request, request
from claimcheck.output import repin as output
from claimcheck.pipeline.repin import repin


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_request(parser)
    parser.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    parser.add_argument("--floor", action="store_true", help="write fast-moving counts as round lower bounds")
    options.add_format(parser)


def run(args: argparse.Namespace) -> int:
    with options.working(args) as repository:
        done = repository.shown(repin(repository, request(args), floor=args.floor, write=not args.diff))
    if args.format == "json":
        print(output.render_json(done))
    else:
        if args.diff:
            if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
                # A patch must have the files' own bytes, whatever the locale's encoding and line end.
                sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
            print(output.render_diff(done, options.style(args)), end="")
        print(output.render(done, options.style(args)))
    if any(skipped.fails for skipped in done.skipped):
        return 2
    # As a hook it must not block a commit that `check` would let through.
    left = [entry for entry in done.left if entry.finding.fails() or not args.staged]
    return int(bool(left or (args.diff and done.rewrites)))
