"""`claimcheck check`."""

import argparse
import contextlib
import sys

from claimcheck.cli import options
from claimcheck.errors import ClaimcheckError
from claimcheck.model.outcome import Outcome
from claimcheck.model.source import HERE
from claimcheck.pipeline.check import Request, check, review, view
from claimcheck.tree.repository import Repository


def add_request(parser: argparse.ArgumentParser) -> None:
    """Add the options that choose findings, which `repin` shares."""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="limits the documents, never the evidence")
    parser.add_argument("--staged", action="store_true", help="judge the index: what this commit makes stale")
    parser.add_argument(
        "--since", metavar="REF", help="only what has gone stale since the merge base with REF"
    )
    for name, job in (("select", "only these rules"), ("ignore", "all but these rules")):
        parser.add_argument(
            f"--{name}", action="extend", type=_names, default=[], metavar="RULE,...", help=job
        )
    parser.add_argument("--no-baseline", dest="baseline", action="store_false", help="disregard the baseline")
    options.add_evidence(parser)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def request(args: argparse.Namespace, *, claims: bool = False) -> Request:
    return Request(
        paths=tuple(args.paths),
        staged=args.staged,
        since=args.since,
        select=tuple(args.select),
        ignore=tuple(args.ignore),
        baseline=args.baseline,
        claims=claims,
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_request(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    parser.add_argument("--rerun", action="store_true", help="first run the lanes that results need")
    parser.add_argument("--write-baseline", action="store_true", help="accept today's findings")
    parser.add_argument(
        "-v", "--verbose", action="count", default=0, help="list unverified claims; twice, every claim"
    )
    options.add_format(parser, "line", "brief", "sarif", "github", "gitlab", "junit")


def run(args: argparse.Namespace) -> int:
    asked = request(args, claims=args.format == "json" or args.verbose > 0)
    if args.rerun and args.staged:
        raise ClaimcheckError("--rerun runs the files on disk, so it cannot judge --staged")
    with options.working(args) as repository:
        if args.rerun:
            _rerun(repository, asked)
        if args.write_baseline:
            _write_baseline(repository, asked)
        outcome = repository.shown(check(view(repository, asked), asked))
    if text := _render(outcome, args, repository.relative(".").removeprefix(HERE)):
        print(text)
    if args.format not in ("text", "github", "brief"):
        from claimcheck.output.summary import skipped_line

        for skipped in outcome.skipped:
            print(f"claimcheck: {skipped_line(skipped)}", file=sys.stderr)
    return outcome.status(args.strict)


def _rerun(repository: Repository, asked: Request) -> None:
    from claimcheck.output.text import printable
    from claimcheck.pipeline.rerun import rerun

    claims = check(repository.work(), Request(paths=asked.paths)).claims
    for path in rerun(repository, claims):
        print(f"Recorded {printable(path)}; commit it.", file=sys.stderr)


def _write_baseline(repository: Repository, asked: Request) -> None:
    from claimcheck.model.identity import BASELINE_NAME, Identity
    from claimcheck.output.text import plural
    from claimcheck.pipeline.baseline import write_baseline

    if asked != Request(claims=asked.claims):
        raise ClaimcheckError("--write-baseline accepts the whole work tree's findings; do not narrow them")
    tree = repository.work()
    findings = check(tree, Request(baseline=False, claims=False)).findings
    unseen: tuple[Identity, ...] = ()
    with contextlib.suppress(ClaimcheckError):  # a damaged baseline is replaced
        unseen = review(tree, True).unseen
    write_baseline(repository.root, [*map(Identity.of, findings), *unseen])
    kept = f", and kept {len(unseen):,} that cannot be judged here" if unseen else ""
    print(f"Wrote {plural(len(findings), 'finding')} to {BASELINE_NAME}{kept}; commit it.", file=sys.stderr)


def _render(outcome: Outcome, args: argparse.Namespace, folder: str) -> str:
    match args.format:
        case "line" | "brief":
            from claimcheck.output import lines

            return lines.render(outcome, folder) if args.format == "line" else lines.brief(outcome)
        case "json":
            from claimcheck.output import json

            return json.render(outcome)
        case "sarif":
            from claimcheck.output import sarif
            from claimcheck.rule_pages import rule_names, rule_page

            return sarif.render(outcome, [rule_page(name) for name in rule_names()])
        case "github":
            from claimcheck.output import github

            return github.render(outcome)
        case "gitlab":
            from claimcheck.output import gitlab

            return gitlab.render(outcome)
        case "junit":
            from claimcheck.output import junit

            return junit.render(outcome, args.strict)
    from claimcheck.output import terminal

    return terminal.render(outcome, options.style(args), args.verbose)
