"""Tying words that name nothing outright to a step: "the licence guard", "if the bundle is out of date".

The words only choose the step. When it runs, and whether it can fail, is still the table's answer.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from claimcheck.data import vocabulary
from claimcheck.evidence import ci
from claimcheck.evidence.ci.gaps import is_harmless
from claimcheck.evidence.ci.topics import (
    Topic,
    block_at,
    header_of,
    job_of,
    stems,
    topics,
    words_of,
    written_words,
)
from claimcheck.kinds.gate.claim import GateClaim
from claimcheck.kinds.gate.reading.phrases import pairs
from claimcheck.model.ci import Command, Step
from claimcheck.tree.base import Tree

_IDLE = ("kind fillers", "prepositions", "joints", "determiners", "auxiliaries", "modals", "pronouns", "idle")
_VAGUE = frozenset(
    (
        "change",
        "changes",
        "both",
        "this",
        "these",
        "those",
        "it",
        "they",
        "them",
        "new",
        "your",
        "other",
        "same",
    )
)
_FEWEST = 2  # steps of a job that does one thing
_COMMON = 4  # steps that share a word, beyond which it tells little
_LONGEST = 5  # words in a name for a check; more describe it


class Tie(NamedTuple):
    topic: Topic
    shared: frozenset[str]
    weight: float
    is_close: bool  # the step's name says what the words do, so that no other is likely to be meant


@cache
def _stems_of(*sections: str) -> frozenset[str]:
    return stems(" , ".join(word for section in sections for word in vocabulary("gates")[section]))


@cache
def _kinds() -> frozenset[str]:
    return stems(" ".join(pairs("check kinds")))


def telling(text: str) -> frozenset[str]:
    return frozenset(word for word in stems(text) - _stems_of(*_IDLE, "untelling") if len(word) > 1)


def _tie(topic: Topic, said: frozenset[str], steps: Counter[str], is_hosted: bool) -> Tie | None:
    title, job = (each - _stems_of(*_IDLE, "untelling") for each in (topic.title, topic.job))
    named, own = said & title, said & (title | topic.body)
    shared = own | (said & (job | topic.around))
    rare = {word for word in shared if steps[word] <= _COMMON}
    if not shared or not (title & _stems_of("preparing")) <= said:
        return None
    is_half, is_much = 2 * len(named) >= len(title), 4 * len(shared) >= len(said)
    # A word that no step has may narrow some tests, and only describes any other check.
    lacking = len(said - shared) + bool((said - shared) & _kinds())
    is_said = len(said) <= _LONGEST and bool(named) and lacking <= ("test" not in said and len(shared) > 1)
    is_said &= len(own - _kinds()) > 1 or (
        is_half and bool(named - _kinds() or not said - _kinds() - title - job - topic.around)
    )
    is_called = len(named) > 1 and is_half and bool(rare & named - _kinds())
    is_described = bool(named & rare) and len(rare & own) > 2 and is_much
    is_job = (
        (job - _kinds() == said - _kinds() != frozenset() and job & _kinds() <= said)
        or job == said
        or (len(job) > 1 and job <= said and bool(own))
    )
    is_within = is_hosted and (len(own) > 1 or (bool(own) and is_much and (len(said) > 2 or shared == said)))
    if not (is_said or is_called or is_described or is_job or is_within):
        return None
    weight = sum((2 if word in named else 1 if word in own else 0.5) / steps[word] ** 0.5 for word in shared)
    return Tie(topic, shared, weight, named == said or (is_called and shared == said))


def _fitting(found: Sequence[Topic], said: frozenset[str], is_hosted: bool) -> list[Tie]:
    places = {
        (word, each.where)
        for each in found
        for word in said & (each.title | each.body | each.job | each.around)
    }
    steps = Counter(word for word, _ in places)
    fitting = (_tie(each, said, steps, is_hosted) for each in found)
    return sorted(filter(None, fitting), key=lambda each: -each.weight)


def may_tie(tree: Tree, claim: GateClaim, text: str) -> bool:
    """The table is costly, and is read only if the workflows' own text has enough of the words."""
    if claim.says == "runs" and text.lower().startswith(("not ", "no ")):
        return False
    said, known = telling(f"{text} {claim.terms.cause}"), written_words(tree)
    is_own = bool(said) and 2 * len(said & known) >= len(said)
    return bool(claim.host) or is_own or len(telling(claim.about.before) & known - _kinds()) > 1


def _may_check(claim: GateClaim, step: Step) -> bool:
    """A step that tends issues checks nothing, and one that no change starts is no gate."""
    is_gate = claim.says == "blocks" and not claim.terms.occasions
    return step.runs.value is not False or (
        not is_gate and any(each.event != "other" for each in step.starts)
    )


def ties(tree: Tree, claim: GateClaim, text: str, host: Sequence[Command] | None) -> list[Tie]:
    """Return the steps that fit, best first. Among the commands of a `host`, fewer words are enough."""
    commands, jobs = ci.pipeline(tree).commands, {(each.step.workflow, each.step.job) for each in host or ()}
    steps = ((each, commands[each.rows[0]].step) for each in topics(tree))
    found = [
        each
        for each, step in steps
        if ((step.workflow, step.job) in jobs if host else _may_check(claim, step))
    ]
    said, before = telling(f"{text} {claim.terms.cause}"), telling(claim.about.before)
    for words in (said, telling(text)):
        is_enough = len(words - _kinds()) > 1 or (words == said and _VAGUE.isdisjoint(text.lower().split()))
        if is_enough and (fitting := _fitting(found, words, bool(host))):
            return fitting
    # "The same commands" are several, for which no one step can stand.
    if claim.says == "runs" and not vocabulary("gates")["several"].isdisjoint(
        claim.about.text.lower().split()
    ):
        return []
    wider = _fitting(found, (said | before) - _stems_of("preparing"), bool(host))
    own = [each._replace(is_close=False) for each in wider if each.shared & said - _kinds() or not text]
    return own or (_only_steps(commands, found, said or before, not text) if host else [])


def _only_steps(
    commands: Sequence[Command], found: Sequence[Topic], said: frozenset[str], is_any: bool
) -> list[Tie]:
    """A job that does one thing is about that thing, if the sentence says no other."""
    ties = (Tie(each, said & (each.title | each.body | each.job | each.around), 0, False) for each in found)
    working = [
        each
        for each in ties
        if each.topic.title.isdisjoint(_stems_of("preparing"))
        and (each.topic.exits or _standing(rows_of(commands, each)[0], each.shared))
    ]
    is_single = len({each.topic.where for each in working}) <= _FEWEST
    return [each for each in working if is_single and (is_any or each.shared - _kinds())]


def _standing(command: Command, shared: frozenset[str]) -> int:
    """A step is a gate for what it checks, and not because its set-up can fail."""
    if (
        not command.argv[0]
        or is_harmless(command)
        or (command.tool and not (command.kinds or command.script))
    ):
        return 1 if command.program in ("git", "diff", "cmp", "grep") else 0
    return 3 if shared & words_of(*command.argv, *command.targets) else 2


def rows_of(commands: Sequence[Command], tie: Tie) -> list[Command]:
    rows = [commands[at] for at in tie.topic.rows]
    best = max(_standing(each, tie.shared) for each in rows)
    return [each for each in rows if _standing(each, tie.shared) == best]


def bearing(tree: Tree, commands: Iterable[Command], text: str) -> Iterator[Command]:
    """Yield the commands whose job has the words, as of "with `-race`". A restriction is never borne."""
    known, wanted = vocabulary("gates"), telling(text)
    beyond_job = cache(lambda job: wanted - words_of(block_at(tree, job)))
    if (known["restricting"] | {"no", "warnings"}).isdisjoint(text.lower().split()):
        for each in commands:
            own = (*each.argv, *each.targets, each.step.image, each.step.workflow)
            lacking = beyond_job(job_of(each)) - words_of(*own, header_of(tree, each.script))
            if not lacking or (3 * len(lacking) <= len(wanted) and all(map(str.isalpha, lacking))):
                yield each
