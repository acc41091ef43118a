"""A number that is plainly the size of a golden suite: so many baselines, goldens, snapshots or cases."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.evidence.names import key
from claimcheck.inventory.suites.conventions import conventions, is_picture, path_words, words
from claimcheck.inventory.suites.discovery import suites
from claimcheck.inventory.suites.subjects import best_named, kind_words, own_words, stems
from claimcheck.inventory.suites.variants import count_cases, is_visual
from claimcheck.kinds.count.bound import Match, said
from claimcheck.kinds.count.claim import DISTINCTIVE, CountClaim
from claimcheck.kinds.count.history import Past
from claimcheck.kinds.count.sizes import files_match, scenes_match
from claimcheck.linking.places import resolve
from claimcheck.linking.product import product_words
from claimcheck.model.corpus import Suite
from claimcheck.model.counter import Tally
from claimcheck.model.source import Evidence
from claimcheck.tree import globs
from claimcheck.tree.base import Tree

_SUBJECT = re.compile(
    r"\b(?:the|our|its) ((?:[\w-]{1,40} ){0,3}(tests|suite|corpus|package|crate|module))"
    r" (\w+)(?: against| of)?(?: all)? $"
)
_EACH = re.compile(
    r"\S{0,3} (?:for each|on each|for every|per) (?:[\w-]{1,40} )?(?:platform|version|browser|os)\b"
)
_MOST_BEFORE = 200  # characters
_DOMINANT = 0.8  # a suite with this share of the references is "the" suite
_FARTHEST = 2  # times: further than this from the size, a number with no named subject counts something else


def _around(claim: CountClaim) -> tuple[str, str]:
    """Return the text before the number, and after its noun."""
    text = claim.statement.text.lower()
    start = max(text.find(claim.phrase.lower()), 0) or max(text.find(claim.written.lower()), 0)
    return text[:start][-_MOST_BEFORE:], text[start:].partition(claim.noun)[2]


def _subject(claim: CountClaim) -> tuple[str, ...]:
    """Return the words of "the visual tests", if those are said to have them."""
    if {"suite", "corpus"}.intersection(claim.collective):
        return claim.collective
    found = _SUBJECT.search(_around(claim)[0])
    if not (found and stems([found[3]]) <= stems(words("keeping"))):
        return ()
    if found[2] in ("tests", "suite", "corpus"):
        return tuple(found[1].split())
    return tuple(found[1].split()[:-1]) if _is_term(claim) else ()  # "the table package" names a folder


def _is_term(claim: CountClaim) -> bool:
    """Whether its words can only mean references: "goldens", "insta snapshots", "against 9 snapshots"."""
    said_words = (*claim.modifiers, claim.noun)
    frameworks = stems(each.words for each in conventions().values())
    if claim.noun == "snapshot" and (claim.lead == "against" or not frameworks.isdisjoint(claim.modifiers)):
        return True
    return not words("terms").isdisjoint((*said_words, *map(" ".join, pairwise(said_words))))


def _is_a_total(tree: Tree, claim: CountClaim) -> bool:
    """With no path and no subject, it must be worded as all that the repository itself has."""
    owners = vocabulary("counts")["owners"] | stems(claim.statement.context[-1:])
    is_ours = not claim.owner or claim.owner in owners or key(claim.owner) in product_words(tree)
    is_whole = claim.whole or claim.lead == "against" or claim.lead.removesuffix("s") in words("keeping")
    return is_whole and is_ours and claim.statement.genre != "code"


def _member_nouns() -> frozenset[str]:
    return words("reference nouns") | words("file nouns") | words("case nouns")


def _suffixes(suite: Suite) -> set[str]:
    return set(path_words(suite.corpus.scene_glob.rpartition(".")[2])) if suite.corpus else set()


def _is_of_inputs(claim: CountClaim, suite: Suite) -> bool:
    """Read "40 SVG files", and "40 SVG icons" where they lie in icons/."""
    if not suite.corpus or _suffixes(suite).isdisjoint(claim.modifiers):
        return False
    folders = {posixpath.dirname(scene.path) for scene in suite.corpus.scenes}
    return claim.noun in _member_nouns() | stems(folders)


def _fits(tree: Tree, claim: CountClaim, suite: Suite, wording: set[str]) -> bool:
    """The words must show that its members are meant, and none of them may narrow it."""
    kinds = words("suite words") | words("picture words")
    is_of_inputs = _is_of_inputs(claim, suite)
    hints = wording | stems([posixpath.basename(claim.place_name.strip("/"))])
    if not is_of_inputs and (claim.noun not in _member_nouns() or hints.isdisjoint(kinds - {"image", "png"})):
        return False
    neutral = stems(vocabulary("counts")["neutral"] - kinds)
    left = wording.difference(kind_words(suite), neutral, [claim.noun], _suffixes(suite))
    is_of_pictures = claim.noun in words("picture words") or claim.noun == "picture"
    return (not is_of_pictures or is_visual(suite)) and (not left or left <= own_words(tree, suite))


def _within(suite: Suite, place: str) -> Suite | None:
    """Return as much of the suite as lies there. It keeps the name, by which its tests are found."""
    holds = globs.matcher(place) if "*" in place else lambda path: path.startswith(f"{place}/")
    kept = tuple(filter(holds, suite.references))
    if len(kept) == len(suite.references):
        return suite
    glob = place if "*" in place else f"{globs.escape(place)}/**/{posixpath.basename(suite.glob)}"
    return replace(suite, glob=glob, references=kept, corpus=None) if kept else None


def _sizes(tree: Tree, claim: CountClaim, suite: Suite, reason: Evidence) -> Iterator[Match]:
    """Yield the sizes that the claim can mean, the usual one first."""
    is_of_pictures = claim.noun in words("picture words") and suite.is_pictures
    references = [path for path in suite.references if is_picture(path) or not is_of_pictures]
    name = claim.place_name.rstrip("/") or suite.name
    files = files_match(tree, f"the reference set {name}", suite.glob, references, reason)
    is_of_inputs = _is_of_inputs(claim, suite)
    if suite.corpus and (is_of_inputs or claim.noun in words("case nouns")):
        yield replace(scenes_match(suite.corpus, reason), certain=False)
        return
    number = count_cases(tree, suite, references)
    note = f"{number} cases have their references in {len(references)} files"
    cases = replace(files, tally=Tally(number, Evidence(suite.home, None, note)), counter=None)
    if _EACH.match(_around(claim)[1]):
        yield from [cases] if number and number < len(references) and not len(references) % number else []
    elif number == len(references) or claim.noun in ("file", "png"):
        yield files
    elif claim.noun in words("case nouns") or conventions()[suite.convention].entry:
        yield cases
    else:
        yield from (files, cases)


def _together(firsts: Sequence[Match], found: Sequence[Suite]) -> Match:
    total = sum(match.tally.value or 0 for match in firsts)
    note = ", ".join(
        f"{match.tally.value} in {suite.home or '.'}" for match, suite in zip(firsts, found, strict=True)
    )
    tally = Tally(total, Evidence(posixpath.commonpath([suite.home for suite in found]), None, note))
    return replace(firsts[0], subject=f"the sum of {len(found)} golden suites", tally=tally, counter=None)


def _readings(tree: Tree, claim: CountClaim, found: Sequence[Suite], reason: Evidence) -> list[Match]:
    """Of several suites it means all, or one that dwarfs the rest. Another's size leaves it open."""
    sizes = [list(_sizes(tree, claim, suite, reason)) for suite in found]
    if len(sizes) == 1 or not all(sizes):
        return sizes[0] if len(sizes) == 1 else []
    total = _together([each[0] for each in sizes], found)
    largest = max(sizes, key=lambda each: each[0].tally.value or 0)
    is_dominant = (largest[0].tally.value or 0) >= _DOMINANT * (total.tally.value or 0)
    readings = [*largest, total] if is_dominant and not claim.place_name else [total]
    others = {size.tally.value for each in sizes for size in each} - {size.tally.value for size in readings}
    return [] if claim.value in others else readings


def _meant(tree: Tree, claim: CountClaim, subject: tuple[str, ...]) -> Sequence[Suite]:
    wording = stems((*subject, *claim.modifiers, claim.noun)) - stems(words("plain words"))
    place = resolve(tree, claim.place.path, claim.place_name)
    if claim.place_name and (place is None or tree.exists(place)):
        return ()
    found = filter(None, (_within(suite, place) for suite in suites(tree))) if place else suites(tree)
    fitting = [suite for suite in found if _fits(tree, claim, suite, wording)]
    # That one suite's folder is called golden does not make the others' references any less so.
    telling = wording - words("suite words") - words("file nouns")
    return best_named(tree, fitting, telling) if telling and not place else fitting


def _is_of_one(claim: CountClaim) -> bool:
    """Whether it could be a suite's size at all. How many tests there are is not how many references."""
    is_of_tests = claim.noun == "test" or (claim.modifiers[-1:], claim.noun) == (("test",), "case")
    is_partial = (claim.part or claim.narrowed) and not _EACH.match(_around(claim)[1])
    is_member = claim.noun in _member_nouns() or bool(claim.modifiers)
    return is_member and not (is_of_tests or is_partial or claim.added or claim.is_attribute)


def _is_one_each(claim: CountClaim, suite: Suite) -> bool:
    """A picture is one reference. A project's own data file may hold many vectors, or half of a case."""
    return (
        claim.noun == "file"
        or is_visual(suite)
        or bool(suite.corpus or conventions()[suite.convention].title)
    )


def _judged(
    claim: CountClaim, found: Sequence[Suite], readings: list[Match], is_named: bool, past: Past
) -> Match | None:
    best = min(readings, key=lambda each: abs((each.tally.value or 0) - claim.value))
    size = best.tally.value or 0
    if size == claim.value:
        return best
    # An inner page that names no suite may speak of any one of several, and not of their sum.
    is_close = (len(found) == 1 or claim.is_prominent) and size / _FARTHEST <= claim.value <= size * _FARTHEST
    is_near = is_named or not claim.place.path or is_close
    confirmed = past.confirmed(best)
    if not (confirmed or (is_near and all(_is_one_each(claim, suite) for suite in found))):
        return None
    has_rivals = len({each.tally.value for each in readings}) > 1
    # Only a count of files is exact, and how many a test compares may be fewer than exist.
    is_exact = best.counter is not None and not (has_rivals or claim.verb)
    is_sure = is_exact and bool(claim.place_name or (is_named and confirmed))
    return replace(confirmed or best, sure=is_sure, rivals=has_rivals)


def suite_match(tree: Tree, claim: CountClaim, past: Past) -> Match | None:
    """A convention may mislead, so what it finds is never an error."""
    if not _is_of_one(claim):
        return None
    subject = _subject(claim)
    is_placed = claim.place_name and claim.noun in _member_nouns() - words("file nouns")
    is_clear = subject or is_placed or _is_term(claim)
    if not (is_clear or (claim.noun in ("snapshot", "baseline") and claim.value >= DISTINCTIVE)):
        return None
    is_whole = subject or claim.place_name or _is_a_total(tree, claim)
    if not (found := _meant(tree, claim, subject) if is_whole else ()):
        return None
    how = f"places them in {claim.place_name}" if claim.place_name else "gives the size of a golden suite"
    readings = _readings(tree, claim, found, said(claim, f"the sentence {how}"))
    is_named = bool(claim.place_name) or not stems(subject) <= stems(words("plain words"))
    match = _judged(claim, found, readings, is_named, past) if readings else None
    # A plain "12 snapshots" may be a database's, unless that is or was the suite's size.
    return match if match and (is_clear or claim.value in (match.tally.value, match.then)) else None
