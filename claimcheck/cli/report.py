"""`claimcheck report`."""

import argparse
import os
import re
import sys
from datetime import date

from claimcheck import data
from claimcheck.cli import options
from claimcheck.errors import ClaimcheckError
from claimcheck.files import write_atomically
from claimcheck.model.document import REPORT_MARK
from claimcheck.model.report import Report
from claimcheck.pipeline.report import report

_FORMATS = {".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown", ".json": "json"}
_OWN_START = re.compile(
    rb'\Z|(?:<!doctype html>\s*)?%s|\{\s*"version": \d+,\s*"repository"' % REPORT_MARK.encode()
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", default="-", help="default: standard output")
    parser.add_argument(
        "--format",
        choices=("html", "markdown", "json"),
        help="default: by the suffix of FILE, and markdown on standard output",
    )
    options.add_evidence(parser)


def run(args: argparse.Namespace) -> int:
    is_printed = args.output in ("-", "/dev/stdout")
    format = args.format or ("markdown" if is_printed else _format_of(args.output))
    with options.working(args) as repository:
        found = repository.shown(report(repository, date.today().isoformat()))
    content = _render(found, format).encode()
    if is_printed:
        _print(content)
    else:
        _write(repository.root, os.path.join(repository.start, args.output), content)
        _announce(args.output, found)
    return 2 if any(skipped.fails for skipped in found.findings.skipped) else 0


def _format_of(path: str) -> str:
    if format := _FORMATS.get(os.path.splitext(path)[1].lower()):
        return format
    raise ClaimcheckError(f"{path}: end the name with .html, .md or .json, or give --format")


def _render(found: Report, format: str) -> str:
    if format == "html":
        from claimcheck.output.report import html

        return html.render(found, _asset("page.css"), _asset("page.js"))
    from claimcheck.output.report import json, markdown

    return json.render(found) if format == "json" else markdown.render(found)


def _asset(name: str) -> str:
    with open(os.path.join(data.PACKAGE, "output", "report", name), encoding="utf-8") as file:
        return file.read()


def _print(content: bytes) -> None:
    """A report is UTF-8 whatever the locale."""
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(content)
    else:
        sys.stdout.write(content.decode())


def _write(root: str, path: str, content: bytes) -> None:
    """A link in the repository is replaced and not followed, since a stranger may have put it there."""
    folders = (os.path.abspath(os.path.dirname(path)), os.path.realpath(os.path.dirname(path)))
    is_inside = any(f"{folder}{os.sep}".startswith(root + os.sep) for folder in folders)
    is_special = os.path.islink(path) or (os.path.exists(path) and not os.path.isfile(path))
    # A link that leaves the repository is not even read.
    if not (is_inside and os.path.islink(path)) or os.path.realpath(path).startswith(root + os.sep):
        _refuse_another_page(path)
    if is_special and not is_inside:  # /dev/stderr, or a pipe
        with open(path, "wb") as file:
            file.write(content)
    else:
        write_atomically(path, content)


def _refuse_another_page(path: str) -> None:
    if os.path.isfile(path) and not os.path.dirname(path).endswith(("/dev", "/fd")):
        with open(path, "rb") as file:
            if not _OWN_START.match(file.read(200)):
                raise ClaimcheckError(
                    f"{path}: it is not a report, so it was left alone; choose another name, or delete it"
                )


def _announce(path: str, found: Report) -> None:
    from claimcheck.output.report.words import headline
    from claimcheck.output.text import printable

    print(f"Wrote {printable(path)}. {headline(found.findings)}", file=sys.stderr)
