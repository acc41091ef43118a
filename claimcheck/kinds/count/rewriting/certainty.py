"""Whether the subject is certain, and its counter gives the very number that the author would write."""

import re
from collections import Counter

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.inventory.code import suffix
from claimcheck.inventory.counters import count
from claimcheck.inventory.counters.reported_tests import reported
from claimcheck.inventory.counters.selection import select
from claimcheck.kinds.count.bound import Match
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.history import Past
from claimcheck.kinds.count.rewriting.obstacle import Obstacle
from claimcheck.model.counter import Files, Tests
from claimcheck.tree.base import Tree

_FIGURE = re.compile(r"(?<![\w.])[0-9]++(?:,[0-9]{3})*+(?!\w|\.[0-9])")
_BETWEEN_PEERS = re.compile(r"\+?(?: [A-Za-z][\w-]*+){1,3}(?<=s)(?:,| [•·|]|,? and| across) ")
_RUN_THEM = "; give a run's report with `--results`"


def has_just_passed(tree: Tree, match: Match) -> bool:
    run = reported(tree, match.counter) if isinstance(match.counter, Tests) else None
    return run is not None and run.outcomes.passed == run.total


def require_sure(tree: Tree, claim: CountClaim, match: Match) -> None:
    if claim.outcome and not has_just_passed(tree, match):
        raise Obstacle("it carries a result: run it again and state the new one, or date the sentence")
    names = re.findall(r"[a-z]+", claim.place.path.lower())
    is_intention = claim.statement.genre == "plan" or not vocabulary("rewriting")["intentions"].isdisjoint(
        names
    )
    if not match.sure or (is_intention and not match.certain):
        place = f"{claim.place.path}:{claim.place.line}"
        raise Obstacle(f"what it counts is not certain: confirm that with `claimcheck pin {place}`")
    if not match.certain and _has_company(claim):
        raise Obstacle("other figures stand beside it, and may rest on it")
    if not match.certain and claim.listed != match.tally.value and _leads_in(tree, claim):
        raise Obstacle("it heads what follows, which may list them")


def _leads_in(tree: Tree, claim: CountClaim) -> bool:
    """What a heading, a colon or a folder in a diagram introduces is listed in too many ways to be read."""
    statement = claim.statement
    if statement.passage == "badge" or statement.text.rstrip("*_ ").endswith(":"):
        return statement.passage != "badge"
    if statement.passage == "heading":
        from claimcheck.kinds.count.rewriting.listings import is_brief

        return not is_brief(tree, claim)
    own, *below = tree.text(claim.place.path).split("\n")[claim.place.line - 1 : claim.place.line + 2]
    # A diagram may leave a line of bare branches before a folder's entries. A fence or a rule lists nothing.
    below = below[1:] if below and re.fullmatch(r"[ |│]*[|│][ \r]*", below[0]) else below[:1]
    lines = (own, *(line for line in below if re.search(r"\w", line)))
    depths = [len(line) - len(line.lstrip(" \t│├└─|`+-*")) for line in lines]
    return (own.startswith("#") and statement.passage != "snippet") or depths[-1] > depths[0]


def _has_company(claim: CountClaim) -> bool:
    """Where the subject is inferred, so is the sense of the figures in its sentence or its row.

    Peers rest on nothing: "12 themes, 4 fonts and 30 icons", "60 tests across 9 files".
    """
    statement = claim.statement
    cells = statement.context[:4] if statement.passage == "cell" else ()
    if any(one != claim.written for cell in cells for one in _FIGURE.findall(cell)):
        return True
    if set(_FIGURE.findall(statement.text)) <= {claim.written}:
        return False
    return not all(map(_BETWEEN_PEERS.fullmatch, _FIGURE.split(statement.text)[1:-1]))


def _agreed_at(tree: Tree, claim: CountClaim, match: Match) -> str | None:
    """Return a commit at which the counter gave the stated number: "" if none did, None without history."""
    past = Past(tree, claim)
    if written := past.origin.commit:
        # A number is often counted before the last file of its own commit is added.
        ids = (written.id, *written.parents[:1])
    elif past.origin.state == "uncommitted" and tree.history:
        ids = (tree.history.head,)
    else:
        return None
    commits = filter(None, map(tree.commit, ids))
    return next((each.id for each in commits if past.value(match, each) == claim.value), "")


def _require_plain_tests(tree: Tree, claim: CountClaim, match: Match, counter: Tests) -> None:
    from claimcheck.kinds.count.rewriting.plain import doubt

    since = _agreed_at(tree, claim, match)
    if not (since or match.certain):
        raise Obstacle(f"nothing shows that reading the tests gives the number that a run does{_RUN_THEM}")
    if reason := doubt(tree, counter, since or ""):
        raise Obstacle(reason + _RUN_THEM)
    cases = replace(counter, unit="cases")
    if not match.certain and count(tree, cases).value != match.tally.value:
        raise Obstacle(f"it may or may not count each case of a test{_RUN_THEM}")


def _subject_of(path: str) -> str:
    """`a.png`, `a@2x.png` and `a.zh.md` have one."""
    folder, _, name = path.rpartition("/")
    return f"{folder}/{re.split('[.@]', name)[0]}"


def _require_like_files(tree: Tree, claim: CountClaim, counter: Files) -> None:
    """A backup, a stub or a variant beside the things matches the same glob."""
    if not (then := Past(tree, claim).tree_then):
        return
    old, paths = (select(each, counter.glob, counter.exclude) for each in (then, tree))
    known, subjects = set(map(suffix, old)), Counter(map(_subject_of, paths))
    for path in sorted(set(paths).difference(old)) if old else ():
        if suffix(path) not in known or subjects[_subject_of(path)] > 1 or tree.is_link(path):
            raise Obstacle(f"{path} is not of the same kind as those that were counted")


def require_exact(tree: Tree, claim: CountClaim, match: Match) -> None:
    counter = match.counter
    is_run = isinstance(counter, Tests) and counter.unit in ("cases", "enabled")
    if not match.tally.exact:
        raise Obstacle("only running the code can count them" + _RUN_THEM * is_run)
    if isinstance(counter, Tests) and (is_run or (counter.unit == "functions" and not match.certain)):
        if not (is_run and reported(tree, counter)):
            _require_plain_tests(tree, claim, match, counter)
    elif not match.certain and claim.bound == "exact" and _agreed_at(tree, claim, match) == "":
        raise Obstacle("its author counted them in some other way")
    elif isinstance(counter, Files) and not match.certain and claim.noun != "file":
        _require_like_files(tree, claim, counter)
