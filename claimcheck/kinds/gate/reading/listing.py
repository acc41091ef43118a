"""The things that a subject or an object lists, each with the terms on which it is said to run.

Every word is accounted for. One that may narrow the claim and is not understood is kept as `unread`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from claimcheck.kinds.gate.claim import Name, Terms
from claimcheck.kinds.gate.reading.phrases import pairs, words, written
from claimcheck.kinds.gate.reading.terms import merged
from claimcheck.kinds.gate.reading.units import TERMS, Unit, flat
from claimcheck.model.when import When
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import is_negation

Units = Sequence[Unit]

_SHORT = 2  # words in an item between brackets


@dataclass
class Group:
    """Things that share their terms: "`a` and `b` on Linux"."""

    names: list[Name] = field(default_factory=list)
    described: list[str] = field(default_factory=list)
    pointer: str = ""  # "it", "these checks"
    is_instrument: bool = False  # its things stand after "by" or "with"
    occasions: list[When] = field(default_factory=list)
    legs: list[When] = field(default_factory=list)
    host: Name | None = None
    is_placed: bool = False  # "in CI"
    only: bool = False
    unread: str = ""
    cause: Units = ()  # "when it drifts"
    denied: bool = False  # ", never on a pull request"

    @property
    def has_things(self) -> bool:
        return bool(self.names or self.described or self.pointer)

    def take(self, unit: Unit) -> None:
        if unit.kind in ("place", "ci"):
            self.is_placed = True
            is_vague = not self.host or self.host.is_title
            self.host = unit.name if unit.name and is_vague else self.host
        (self.legs if unit.kind == "leg" else self.occasions).extend(unit.whens)

    def terms(self, *others: "Group") -> Terms:
        groups = (self, *others)
        return Terms(
            occasions=merged([when for each in groups for when in each.occasions]),
            legs=tuple(dict.fromkeys(when for each in groups for when in each.legs)),
            only=any(each.only for each in groups),
            unread=next((each.unread for each in groups if each.unread), ""),
        )


def text_of(sentence: Sentence, units: Units) -> str:
    return written(sentence, units[0].span.start, units[-1].span.stop).rstrip(" .:,") if units else ""


def split(units: Units, at: frozenset[str]) -> Iterator[list[Unit]]:
    chunk: list[Unit] = []
    for unit in units:
        if unit.word not in at:
            chunk.append(unit)
        elif chunk:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


def _is_taken(unit: Unit) -> bool:
    return unit.kind in (*TERMS, "ci") or (bool(unit.inner) and all(map(_is_taken, unit.inner)))


def _besides_terms(sentence: Sentence, units: Units) -> str:
    runs = (list(run) for is_term, run in groupby(units, _is_taken) if not is_term)
    return " ".join(text_of(sentence, run) for run in runs if not all(map(_is_idle, run)))


def _is_idle(unit: Unit) -> bool:
    return unit.word in words("idle", "joints") or unit.word == ":"


def _restricts(aside: Unit) -> bool:
    return any(each.word in words("restricting") for each in aside.inner)


def _aside(sentence: Sentence, group: Group, unit: Unit) -> None:
    """Brackets hold terms, or a remark. A remark matters if it restricts, or details a leg."""
    inner = [each for each in unit.inner if not _is_idle(each)]
    terms = [each for each in inner if each.kind in (*TERMS, "ci")]
    if _restricts(unit):
        group.unread = group.unread or text_of(sentence, [unit])
        return
    has_leg = any(each.kind == "leg" for each in terms)
    for each in terms if len(terms) == len(inner) or has_leg else (each for each in terms if each.name):
        group.take(each)
    if has_leg:
        group.unread = group.unread or _besides_terms(sentence, inner)
    items = list(split(unit.inner, words("joints")))
    # "Linting (ruff, mypy)" claims each of them.
    if len(items) > 1 and not (terms or group.names) and all(len(each) <= _SHORT for each in items):
        group.described += [text_of(sentence, each).lower() for each in items if each[0].word != "etc"]


def _is_named(lead: list[str], trail: list[str]) -> bool:
    """Whether the names between these words are what is run, and not as in "a change to `x`"."""
    known = words("roles").union(pairs("check kinds"))
    if lead and lead[-1] in words("instruments", "holders"):
        return not trail and (lead[-1] in words("instruments") or not known.isdisjoint(lead))
    is_governed = any(
        word in words("prepositions") or (word.endswith("ing") and word != "failing") for word in lead
    )
    return not is_governed and known.issuperset(trail)


def _is_term(unit: Unit) -> bool:
    """In "the Windows tests" and "we run CI on pushes", neither Windows nor CI is the thing that runs."""
    return unit.kind == "leg" or (unit.kind == "ci" and not unit.name)


def _item(sentence: Sentence, group: Group, head: Units) -> None:
    """Read "the `lint` target", "linting via `ruff`", "the schema check (`x.sh`)" or "the Windows tests"."""
    asides = [each for each in head if each.kind == "aside"]
    for each in head:
        if _is_term(each):
            group.take(each)
    own = [each for each in head if each.kind != "aside" and not _is_term(each) and not _is_idle(each)]
    at = [index for index, each in enumerate(own) if each.name]
    said = [each.word for each in own]
    beside = [each for aside in asides for each in aside.inner if not _is_idle(each)]
    if at and _is_named(said[: at[0]], [word for word in said[at[0] :] if word]):
        group.names += [each.name for each in own if each.name]
        group.is_instrument |= not words("instruments").isdisjoint(said)
    elif own and not at and beside and all(each.kind == "name" for each in beside):
        group.names += [each.name for each in beside if each.name]
        group.pointer = " ".join(said) if words("pointers").issuperset(said) else ""
    elif own and not at and beside and beside[0].kind == "name" and asides[0].inner[1].word == ",":
        group.names.append(beside[0].name)  # type: ignore[arg-type]
    elif said[-1:] in (["checks"], ["full"]) and beside and any(each.word == "," for each in asides[0].inner):
        pass  # "all checks (lint, unit tests)" are those in the brackets
    elif (words("pointers", "beside a pointer")).issuperset(said) and words("pointers") & set(said):
        group.pointer = " ".join(said)
    elif own:
        group.described.append(" ".join(each.word or text_of(sentence, [each]) for each in own))
    for each in asides:
        _aside(sentence, group, each)


def _head_ends(chunk: Units) -> int:
    """Return where a noun phrase stops and what is said of it begins."""
    for at, unit in enumerate(chunk):
        following = chunk[at + 1] if at + 1 < len(chunk) else unit
        is_attribute = unit.kind == "leg" and following.word in words("led by a leg")
        is_held = unit.word in words("holders", "instruments") and following.kind == "name"
        is_held &= (
            at > 0 and not any(each.name for each in chunk[:at]) and chunk[at - 1].word not in ("it", "them")
        )
        if unit.word == "of" or (unit.word == "that" and len(chunk) == at + 1) or is_attribute or is_held:
            continue
        if unit.kind in TERMS or unit.word in words("prepositions", "boundaries", "purposes"):
            return at
    return len(chunk)


def _is_statement(head: Units) -> bool:
    """Whether it says something new, as "uploads the report" does, and lists nothing more."""
    said = [unit.word for unit in head if unit.word not in words("idle") and unit.kind != "aside"]
    verb, following = [*said, "-", "-"][:2]
    has_object = (
        verb.endswith("s") and verb not in words("determiners") and following in words("determiners") | {""}
    )
    return has_object or verb in words("chores") or not words("linking", "modals").isdisjoint(said)


def _is_remark(sentence: Sentence, units: Units) -> bool:
    """Read "to catch regressions", "so that ..." and "as separate steps", which are no part of the claim."""
    if units[0].word in ("before", "after"):  # the order of the steps
        return not any(each.kind == "occasion" or each.word in words("moments") for each in units)
    if units[0].word == "as":
        said = {each.word for each in units}
        return bool(said & {"a", "an", "the", "step", "steps", "artifact", "well"}) and said.isdisjoint(
            words("restricting")
        )
    if units[0].word == "to" and units[1:]:  # but not "to PyPI"
        return not units[1].name and sentence.tokens[units[1].span.start].text.islower()
    return units[0].word in words("purposes")


def _instrument(group: Group, units: Units) -> int:
    """Read "via `x`" and "by mypy". Return how many units that was."""
    said = [each for each in units[1:] if each.kind not in TERMS and not _is_idle(each)]
    if group.names or units[0].word not in words("instruments") or not said or said[0] is not units[1]:
        return 0
    if said[0].name:
        group.names, group.described = [said[0].name], []
    elif (
        len(said) == 1
        and said[0].word
        and (
            units[0].word not in ("with", "using")
            or not (group.has_things or said[0].word in words("pronouns") or said[0].word[0] == "-")
        )
        and said[0].word not in pairs("check kinds")
    ):
        group.described = [said[0].word]
    else:
        return 0
    group.pointer, group.is_instrument = "", True
    return 2


def _unread(sentence: Sentence, group: Group, rest: Units) -> None:
    """Take the words from the first that is not understood. Terms count up to a restriction or a joint."""
    rest = list(takewhile(lambda each: each.word not in words("purposes") - {"to"}, rest))
    rest = [each for each in rest if each.kind != "aside" or _is_taken(each) or _restricts(each)]
    stop = next(
        (at for at in range(1, len(rest)) if _is_remark(sentence, rest[at:]) or _is_new(rest[at:])), len(rest)
    )
    sure = list(takewhile(lambda each: each.word not in words("restricting", "joints"), rest[:stop]))
    for each in flat([*filter(_is_taken, sure)]):
        group.take(each)
    said = (
        f"{_besides_terms(sentence, sure)} {text_of(sentence, rest[len(sure) : stop])}".strip().removesuffix(
            " and"
        )
    )
    group.unread = group.unread or said


def _is_new(units: Units) -> bool:
    """Read "and uploads the report"."""
    return units[0].word in words("joints") and _is_statement(next(split(units, words("joints")), []))


def _tail(sentence: Sentence, group: Group, tail: Units, onwards: Units) -> bool:
    """Take the terms after a noun phrase. Return whether the list may go on."""
    at = 0
    while at < len(tail):
        unit = tail[at]
        if length := _instrument(group, tail[at:]):
            at += length - 1
        elif unit.kind in TERMS:
            group.take(unit)
        elif unit.kind == "aside":
            _aside(sentence, group, unit)
        elif unit.word == "only":
            group.only = True
        elif _is_remark(sentence, tail[at:]) or (unit.word == "that" and group.names and not at):
            return False
        elif unit.word in words("causes"):
            group.cause = [each for each in onwards if each.span.start >= unit.span.start]
            return False
        elif not _is_idle(unit):
            _unread(sentence, group, [each for each in onwards if each.span.start >= unit.span.start])
            return False
        at += 1
    return True


def listing(sentence: Sentence, units: Units) -> list[Group]:
    """Read "`a` and `b` on Linux, plus `c` on Windows". There is always one group."""
    groups = [Group()]
    for index, chunk in enumerate(split(units, words("joints") | {":"})):
        group = groups[-1]
        if index and is_negation(chunk[0].word):
            if len(chunk) == 1 or any(
                each.kind not in (*TERMS, "aside") and each.word != "." for each in chunk[1:]
            ):
                break
            group, chunk = Group(denied=True), chunk[1:]
            groups.append(group)
        if index and chunk[0].kind == "ci" and not chunk[0].name:  # "by `make check` or CI"
            break
        stop = _head_ends(chunk)
        head = [each for each in chunk[:stop] if not _is_idle(each)]
        if head and _is_statement(head):
            group.unread = group.unread or (
                "" if index or units[0] is not chunk[0] else text_of(sentence, chunk)
            )
            break
        is_item = any(each.kind != "aside" for each in head)
        # Terms in brackets are their own item's, unless it is the last.
        has_own = chunk[-1] is not units[-1] and any(each.kind == "leg" for each in flat(head[1:]))
        if is_item and group.has_things and (group.occasions or group.legs or has_own):
            group = Group()
            groups.append(group)
        _item(sentence, group, head)
        if not _tail(sentence, group, chunk[stop:], units):
            break
    return groups
