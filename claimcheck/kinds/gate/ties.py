"""Tying words that name nothing outright to a step: "the licence guard", "if the bundle is out of date".

The words only choose the step. When it runs, and whether it can fail, is still the table's answer.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from claimcheck.evidence import ci
from claimcheck.evidence.ci import phrases
from claimcheck.evidence.ci.gaps import is_harmless
from claimcheck.evidence.ci.topics import Topic, block_at, stems, topics, words_of
from claimcheck.kinds.gate.reading.phrases import pairs, words
from claimcheck.linking.product import product_words
from claimcheck.model.ci import Command, Step
from claimcheck.tree.base import Tree

_IDLE = ("kind fillers", "prepositions", "joints", "determiners", "auxiliaries", "modals", "pronouns", "idle")
_COMMON = 4  # steps that share a word, beyond which it tells little
_QUOTED = re.compile(r"(?=.{6})\S*[-_.:=]\S*")  # a file, an option or a task, which few steps have by chance
_FEW = 2  # words that a step may lack, if they have only half of its name
_MOST_LACKING = 15

Sort = Literal[
    "name",  # for a check: "the licence guard"
    "account",  # of what it finds: "if the bundle is out of date"
    "nearby",  # all the words before "CI enforces this"
]


class Tie(NamedTuple):
    rows: list[Command]  # those of the step that do its work
    weight: float
    is_close: bool  # the step's name says what the words do, so that no other is likely to be meant
    is_vague: bool  # they share one word, which any workflow may have


@cache
def _stems_of(*sections: str) -> frozenset[str]:
    return stems(" , ".join(words(*sections)))


@cache
def _kinds() -> frozenset[str]:
    return stems(" ".join(pairs("check kinds")))


@cache
def _tools() -> frozenset[str]:
    return stems(" , ".join(name for name, kinds in ci.known_tools().items() if "tests" in kinds))


def _telling(found: frozenset[str]) -> frozenset[str]:
    return frozenset(word for word in found - _stems_of(*_IDLE, "untelling") if len(word) > 1)


def telling(text: str) -> frozenset[str]:
    return _telling(stems(text))


def is_preparing(step: str) -> bool:
    return not telling(step).isdisjoint(_stems_of("preparing"))


def _key(text: str) -> frozenset[str]:
    return stems(text) - _stems_of("prepositions", "determiners", "auxiliaries", "beside a phrase")


@cache
def _known() -> dict[frozenset[str], phrases.Known]:
    return {_key(phrase): each for phrase, each in phrases.known().items()}


def known_as(text: str) -> phrases.Known | None:
    return _known().get(_key(text))


def known_in(text: str) -> phrases.Known | None:
    """Find a check of several words among others."""
    said = _key(text) - _stems_of("sending")  # which any page about releases has
    return next((each for key, each in _known().items() if each.runs and len(key) > 1 and key <= said), None)


def _is_quoted(tree: Tree, topic: Topic, rows: list[Command], text: str) -> bool:
    """An option or a task is given to one of the step's programs. A file is one that the step compares."""
    if "." not in text:
        return any(text in each.argv[1:] or text in each.program.partition("/")[2] for each in rows)
    lines = block_at(tree, topic.where).split("\n")
    return any(text in line and re.search(r"^[^#]*\b(?:diff|cmp|grep)\b", line) for line in lines)


def _fits(topic: Topic, said: frozenset[str], rare: frozenset[str], sort: Sort) -> bool:
    """Either the step has all the words, or the words have most of its name. Comments alone show nothing."""
    title = _telling(topic.title)
    named, own = said & title, said & (title | topic.typed)
    lacking = len(said - own - topic.body - topic.job)
    is_most = 2 * len(named) >= len(title) if lacking <= _FEW else 3 * len(named) >= 2 * len(title)
    is_called = len(named) > 1 and is_most and bool(rare & named) and lacking <= _MOST_LACKING
    if not (said & (_kinds() | _stems_of("preparing")) <= own or said <= topic.job):  # it must do that itself
        return is_called and sort != "name"
    if sort == "name":
        is_whole = said <= title | topic.typed | topic.job
        return (is_whole and bool(named or rare & (own | topic.job))) or (
            is_called and 3 * len(own | (said & topic.job)) >= 2 * len(said) and "test" not in said
        )
    told = rare & (own | topic.body)
    is_told = len(told) > max(2, lacking) and len(rare & own) > 1 and bool(rare & named)
    return is_called or is_told or (not lacking and bool(named - _kinds() or len(own) > 1))


def _may_check(step: Step, is_gate: bool) -> bool:
    """A step that tends issues or is started by hand checks nothing. Only a change starts a gate."""
    is_timed = not is_gate and any(each.event not in ("other", "manual") for each in step.starts)
    return step.runs.value is not False or is_timed


def ties(
    tree: Tree, said: frozenset[str], sort: Sort, names: list[str], is_gate: bool, host: Sequence[Command]
) -> list[Tie]:
    """Return the steps that fit, best first; with a `host`, only among its commands."""
    commands, jobs = ci.pipeline(tree).commands, {(each.step.workflow, each.step.job) for each in host}
    steps = ((each, commands[each.rows[0]].step) for each in topics(tree))
    near = [one for one, at in steps if ((at.workflow, at.job) in jobs if host else _may_check(at, is_gate))]
    places = {
        (word, one.where) for one in near for word in said & (one.title | one.typed | one.body | one.job)
    }
    counts = Counter(word for word, _ in places)
    rare = frozenset(word for word in said - _kinds() if counts[word] <= _COMMON)
    found, common = [], _stems_of("commonplace") | stems(" ".join(product_words(tree)))
    for topic in near:
        own, rows = said & (topic.title | topic.typed | topic.body), [commands[at] for at in topic.rows]
        if not (own or said & topic.job) or not (topic.title & _stems_of("preparing")) <= said:
            continue
        is_quoted = any(_is_quoted(tree, topic, rows, each) for each in filter(_QUOTED.fullmatch, names))
        if is_quoted or _fits(topic, said, rare, sort):
            named, best = said & topic.title, max(standing(each, own) for each in rows)
            weight = sum((2 if word in named else 1) / counts[word] ** 0.5 for word in own) + 2 * is_quoted
            is_close = named == said or (len(named) > 1 and own == said) or (is_quoted and sort != "nearby")
            is_vague = not is_quoted and len(named) < 2 and said & (topic.title | topic.typed) <= common
            doing = [each for each in rows if standing(each, own) == best]
            found.append(Tie(doing, weight, is_close, is_vague))
    return sorted(found, key=lambda each: -each.weight)


def standing(command: Command, shared: frozenset[str] = frozenset()) -> int:
    """A step is a gate for what it checks, and not because its set-up can fail."""
    is_idle = command.tool and not (command.kinds or command.script)
    if is_idle or not command.argv[0] or is_harmless(command):
        return 1 if command.program in ("git", "diff", "cmp", "grep") else 0
    return 3 if shared & words_of(*command.argv, *command.targets) else 2


def is_borne(text: str, known: frozenset[str]) -> bool:
    """The one rule for words that may narrow a claim: the job has them. Not so a restriction or a count."""
    wanted = telling(text)
    lacking = wanted - known
    is_nearly = 2 * len(lacking) <= len(wanted - _kinds() - _stems_of("roles") - _tools())
    # A name, a number or an option is never spared.
    is_nearly &= not any(
        telling(word) & lacking for word in text.split() if not (word.isalpha() and word.islower())
    )
    restricting = words("restricting", "some", "pointers", "unborne")
    return is_nearly and restricting.isdisjoint(text.lower().split()) and not text.partition(" ")[0].isdigit()
