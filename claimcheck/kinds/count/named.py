"""A collection that the sentence calls by its name: "`Colour` has 5 variants", "`a.json` lists 9 codes"."""

import re

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.inventory.counters import count, describe, index
from claimcheck.inventory.counters.words import stem, stems
from claimcheck.inventory.suites.testers import content
from claimcheck.kinds.count.bound import Match, said
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.history import Past
from claimcheck.linking.places import resolve
from claimcheck.model.counter import Counter, Entries, Lines, Members
from claimcheck.tree.base import Tree

_HOLDS = re.compile(
    r"`([\w./-]{3,200})`(?: (?:enum|list|array|set|table|type|file))?(?: now| currently)?"
    r" (?:has|holds|lists|contains|defines|declares)(?: exactly)? \**\Z"
)
_MOST_FILES = 8  # in which a declaration is looked for
_SLACK = 1.5  # times; further off, things of another name are likely not its members


def _holder(claim: CountClaim) -> str:
    """Return the name that is said to have just so many."""
    is_narrowed = (
        claim.part
        or claim.narrowed
        or claim.added
        or not vocabulary("counts")["neutral"].issuperset(claim.modifiers)
    )
    found = None if is_narrowed else _HOLDS.search(claim.statement.text.partition(f"{claim.written} ")[0])
    return found[1] if found else ""


def _match(tree: Tree, claim: CountClaim, name: str, counter: Counter, offset: int = 0) -> Match | None:
    tally = count(tree, counter)
    if not tally.value:
        return None
    return Match(
        subject=describe(counter),
        tally=replace(tally, value=tally.value + offset),
        reasons=(said(claim, f"the sentence names {name}"),),
        counter=counter,
        offset=offset,
    )


def _meant(claim: CountClaim, match: Match, is_plain: bool, past: Past) -> Match | None:
    """`is_plain` says that the noun can only mean its members. What is only presumed is not written."""
    size = match.tally.value or 0
    if claim.holds(size):
        return match
    if confirmed := past.confirmed(match):
        return replace(confirmed, sure=is_plain)
    is_near = is_plain or size / _SLACK <= claim.value <= size * _SLACK
    return match if is_near and match.tally.exact else None


def declaration_match(tree: Tree, claim: CountClaim, past: Past) -> Match | None:
    """An enum or a list, if only one file that is no test declares it."""
    if not (name := _holder(claim)).isidentifier():
        return None
    paths = index.files_declaring(tree, "code", name.lower(), _MOST_FILES)
    own = (path for path in paths if not index.TEST_PATH.search(path))
    found = [match for path in own if (match := _match(tree, claim, name, Members(path, name)))]
    is_plain = claim.noun in vocabulary("counters")["member nouns"] or stems(name)[-1:] == (stem(claim.noun),)
    return _meant(claim, found[0], is_plain, past) if len(found) == 1 else None


def _table(tree: Tree, claim: CountClaim, path: str) -> Match | None:
    """Its first row is a header, unless the number says otherwise. A quoted cell may have several lines."""
    match = None if b'"' in content(tree, path) else _match(tree, claim, path, Lines(path, r"\S"), -1)
    return (
        None
        if not match or match.tally.value == claim.value - 1
        else replace(match, subject=f"the table {path}")
    )


def data_match(tree: Tree, claim: CountClaim, past: Past) -> Match | None:
    """A JSON list, or a table."""
    path = (resolve(tree, claim.place.path, name) if (name := _holder(claim)) else None) or ""
    match = _table(tree, claim, path) if path.endswith((".csv", ".tsv")) else None
    if path.endswith(".json") and content(tree, path).lstrip().startswith(b"["):
        match = _match(tree, claim, name, Entries(path))
    is_plain = claim.noun in vocabulary("counters")["member nouns"] | {"row", "record"}
    return match and _meant(claim, match, is_plain, past)
