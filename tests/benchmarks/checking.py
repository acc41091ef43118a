"""Time the reading commands: beside docclaims 0.4.0 on a real repository, and on generated ones.

    pip install docclaims==0.4.0
    python -m tests.benchmarks.checking peer REPOSITORY --ledger LEDGER.json --audit SENTENCE
    python -m tests.benchmarks.checking growth

The ledger is docclaims' own, for one count of that repository. All work is done in scratch copies, with a
scratch cache. The largest generated repository needs 2 GB of disk. Exits 1 if a target is missed.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from claimcheck.data import PACKAGE
from tests.benchmarks.timing import CLAIMCHECK, Job, Timing, git, measure, show, target

PACKAGES = 100  # 8,900 generated files and 100 MB of text, a third of it Markdown
SENTENCE = "All 13 scenes of the oracle corpus match at tolerance 0 in CI."
BARE, PEER, COLD = "python -c pass", "docclaims", "check --no-cache"
AFTER_EDIT, HOOK = "check, after an edit", "the hook, after an edit"
# What each job is measured against, its greatest ratio, and its most memory in MB.
TARGETS = {
    AFTER_EDIT: (PEER, 0.25, 200),
    HOOK: (PEER, 0.25, 200),
    "the hook, after a commit": (PEER, 0.5, 200),
    COLD: (PEER, 3, 300),
    f"{COLD} README.md": (PEER, 1.5, 0),
    "check README.md": (BARE, 10, 0),
    "audit": (PEER, 0.5, 0),
    "report": (PEER, 5, 300),
    "--help": (BARE, 4, 0),
}
API = "import claimcheck, sys; claimcheck.check(); claimcheck.audit(sys.argv[1])"


def edit(root: Path, document: str, *, stage: bool = False, after_commit: bool = False) -> None:
    if after_commit:
        git(root, "commit", "-q", "--allow-empty", "--no-verify", "-m", "Edit")
    with open(root / document, "a") as file:
        file.write("\nOne more line of prose.\n")
    if stage:
        git(root, "add", document)
    time.sleep(0.05)  # a file that is younger than this is read again by the next run too


def insert_line(root: Path, document: str) -> None:
    """Unlike a line at the end, this moves every claim."""
    title, newline, rest = (root / document).read_bytes().partition(b"\n")
    (root / document).write_bytes(title + newline + b"\n" + rest)
    time.sleep(0.05)


def jobs(root: Path, document: str, sentence: str) -> dict[str, Job]:
    """In this order, so that the jobs which are not said to follow an edit find the cache warm."""

    def command(*arguments: str, **options: object) -> Job:
        return Job([[CLAIMCHECK, *arguments]], [0, 1], root, **options)

    change = partial(edit, root, document)
    return {
        "--help": command("--help"),
        COLD: command("check", "--no-cache"),
        f"{COLD} README.md": command("check", "--no-cache", "README.md"),
        "the hook, after a commit": command(
            "check", "--staged", prepare=partial(change, stage=True, after_commit=True)
        ),
        HOOK: command("check", "--staged", prepare=partial(change, stage=True)),
        "check, after a commit": command("check"),
        AFTER_EDIT: command("check", prepare=change),
        "check, after an edit at the top": command("check", prepare=partial(insert_line, root, document)),
        "check README.md, after an edit": command("check", "README.md", prepare=change),
        "check README.md": command("check", "README.md"),
        "audit, first since a commit": command("audit", sentence),
        "audit": command("audit", sentence),
        "report": command("report"),
    }


def beside_the_peer(args: argparse.Namespace, folder: Path) -> list[bool]:
    root = folder / "clone"
    git(folder, "clone", "-q", "--shared", "--no-checkout", args.repository.resolve(), root)
    git(root, "read-tree", "HEAD")
    git(root, "checkout-index", "-a", "-u", check=False)  # a partial clone may lack some files
    scan = ["--scan", "**/*.md", "**/CMakeLists.txt"]
    docclaims = [
        Path(CLAIMCHECK).with_name("docclaims"),
        "verify",
        ".",
        "--ledger",
        args.ledger.resolve(),
        *scan,
    ]
    peers = {BARE: Job([[sys.executable, "-c", "pass"]]), PEER: Job([docclaims], [0, 1], root)}
    chosen = {
        name: job for name, job in jobs(root, args.edit, args.audit).items() if re.search(args.only, name)
    }
    timings = measure(peers | chosen, args.runs)
    seconds = {name: getattr(timing, args.clock) for name, timing in timings.items()}
    show(f"{args.repository.name}, editing {args.edit}", timings)
    met = []
    for name, (other, ratio, memory) in TARGETS.items():
        if name not in chosen:
            continue
        met.append(target(f"{name}, beside {other}", seconds[name] / seconds[other], at_most=ratio))
        if memory:
            met.append(target(f"{name}, peak memory", timings[name].peak_mb, at_most=memory, unit=" MB"))
    return met


def on_generated(root: Path, packages: int, runs: int) -> dict[str, Timing]:
    subprocess.run([sys.executable, "-m", "tests.benchmarks.generated", root, str(packages)], check=True)
    others = [["repin", "--diff"], ["gates"], ["corpus"], ["init", "--diff"], ["explain", "stale-count"]]
    every = jobs(root, "README.md", SENTENCE)
    every |= {" ".join(arguments): Job([[CLAIMCHECK, *arguments]], [0, 1], root) for arguments in others}
    every["the API: check and audit"] = Job([[sys.executable, "-c", API, SENTENCE]], cwd=root)
    timings = measure(every, runs)
    show(f"{packages} generated packages. {timings[COLD].output.splitlines()[-1]}", timings)
    return timings


def growth(args: argparse.Namespace, folder: Path) -> list[bool]:
    sizes = (0, args.packages, 10 * args.packages)
    _, small, large = (on_generated(folder / str(size), size, args.runs) for size in sizes)
    print("\nwith ten times the input")
    return [
        target(f"{name}, {what}", getattr(large[name], field) / getattr(small[name], field), at_most=10)
        for name in small
        for what, field in (("time", "wall"), ("memory", "peak_mb"))
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    modes = parser.add_subparsers(required=True)
    peer = modes.add_parser("peer")
    peer.add_argument("repository", type=Path)
    peer.add_argument("--ledger", type=Path, required=True)
    peer.add_argument("--audit", metavar="SENTENCE", required=True)
    peer.add_argument("--edit", metavar="DOCUMENT", default="README.md")
    peer.add_argument("--runs", type=int, default=5)
    peer.add_argument("--only", metavar="PATTERN", default="", help="just the jobs with such a name")
    peer.add_argument("--clock", choices=("wall", "cpu"), default="wall", help="cpu, on a busy machine")
    peer.set_defaults(run=beside_the_peer)
    generated = modes.add_parser("growth")
    generated.add_argument("--packages", type=int, default=PACKAGES, help="in the middle one of the three")
    generated.add_argument("--runs", type=int, default=1)
    generated.set_defaults(run=growth)
    args = parser.parse_args()
    subprocess.run([sys.executable, "-m", "compileall", "-q", PACKAGE], check=True)
    with tempfile.TemporaryDirectory() as name:
        os.environ["CLAIMCHECK_CACHE_DIR"] = os.path.join(name, "cache")
        return 0 if all(args.run(args, Path(name))) else 1


if __name__ == "__main__":
    raise SystemExit(main())
