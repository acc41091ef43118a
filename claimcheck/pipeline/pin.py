"""`pin`: a person says what a count is about, and from then on it is exact."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from claimcheck.config.edit import Addition, add
from claimcheck.config.facts import fact_for
from claimcheck.config.load import load_config
from claimcheck.config.marks import Marking
from claimcheck.errors import ClaimcheckError
from claimcheck.inventory.counters import count, value_at
from claimcheck.inventory.counters.samples import sample
from claimcheck.kinds.count.binding import linked
from claimcheck.kinds.count.bound import UNTIED
from claimcheck.kinds.count.claim import CountClaim
from claimcheck.kinds.count.history import Past
from claimcheck.kinds.count.inferred import searched_offers
from claimcheck.kinds.count.link.asked import further_offers, offers_in
from claimcheck.kinds.count.link.offers import kept_at, with_gap
from claimcheck.model.assessment import Assessment, Candidate, Finding, assessed
from claimcheck.model.counter import Counter
from claimcheck.model.pinning import Question
from claimcheck.model.source import Place
from claimcheck.pipeline.check import Request, check
from claimcheck.pipeline.declaring import ConfigFile, config_text, counts_in, new_fact, new_mark, new_pattern
from claimcheck.pipeline.pointing import numbers_at, with_pattern
from claimcheck.reader.defined import values_in
from claimcheck.reader.genre import is_front_page
from claimcheck.surveys.facts.gather import gather
from claimcheck.tree.base import Tree

_FIRST = 3  # candidates, that are shown before more are asked for
_MOST_UNSEEN = 0.25  # the share of a count that may be made as the code runs


def _question(tree: Tree, one: Assessment) -> Question | None:
    claim = next((each for each in counts_in(tree, one.place.path) if each.place == one.place), None)
    if claim is None or claim.stance != "current":
        return None
    return Question(claim, one, fact_for(load_config(tree).facts, claim) or "")


def _is_certain(tree: Tree, claim: CountClaim) -> bool:
    """The size of a corpus needs no fact."""
    match = linked(tree, claim) if claim.is_of_scenes else None
    return bool(match and match.certain and match.sure)


def _rank(question: Question) -> tuple[int, bool, int]:
    """What looks wrong comes first, then what looks right, and front pages before the rest."""
    one, path = question.assessment, question.claim.place.path
    doubt = {"stale": 0, "supported": 1}.get(one.verdict, 2 if one.can_be_pinned else 3)
    return doubt, not is_front_page(path), path.count("/")


def _is_open(one: Assessment) -> bool:
    """On the top README, a person may well be able to say where things are that nothing was found for."""
    is_on_top = one.kind == "count" and one.place.path.lower().startswith("readme.")
    return one.can_be_pinned or (is_on_top and one.verdict == "unverified")


def _request(tree: Tree, paths: Sequence[str]) -> Request:
    return Request(paths=tuple(f"{tree.root}/{path}" for path in paths))


def questions(tree: Tree, paths: Sequence[str] = ()) -> list[Question]:
    """Return the counts that no fact declares yet and that may be pinned, the likeliest first."""
    outcome = check(tree, _request(tree, paths))
    shown = {finding.place for finding in outcome.findings}
    wanted = (one for one in outcome.claims if _is_open(one) and (one.place in shown or not one.finding))
    found = (question for one in wanted if (question := _question(tree, one)) and not question.fact)
    return sorted((each for each in found if not _is_certain(tree, each.claim)), key=_rank)


def _declared_as(tree: Tree, claim: CountClaim, is_read: bool) -> str:
    said = (value.fact for value in gather(tree).values if value.place == claim.place)
    return next(said, "") or (is_read and fact_for(load_config(tree).facts, claim)) or ""


def _asked_about(tree: Tree, claim: CountClaim, judged: Sequence[Assessment], is_read: bool) -> Question:
    """`check` does not search for every number, but this one a person has pointed at."""
    own = (one for one in judged if one.kind == "count" and one.place == claim.place and is_read)
    one = next(own, assessed(claim, claim.value, "unverified", UNTIED))
    if not one.can_be_pinned:
        one = replace(one, candidates=searched_offers(tree, claim) or one.candidates)
    return Question(claim, one, _declared_as(tree, claim, is_read), is_read)


def _at_column(claims: Iterable[CountClaim], column: int | None) -> list[CountClaim]:
    if column is None:
        return list(claims)
    return [each for each in claims if 0 <= column - each.place.column < len(each.phrase)][-1:]


def question_at(tree: Tree, path: str, line: int, column: int | None) -> Question:
    judged = check(tree, _request(tree, [path])).claims
    every = counts_in(tree, path, thorough=True)
    read = {one.place: one for one in every if one.place.line == line and one.stance == "current"}
    numbers = {one.place: one for one in numbers_at(tree, path, line)} | read
    meant = _at_column((read if read and column is None else numbers).values(), column)
    found = [_asked_about(tree, claim, judged, claim.place in read) for claim in meant]
    found = [each for each in found if each.assessment.can_be_pinned and not each.fact] or found
    if not found:
        raise ClaimcheckError(f"{path}:{line}: no count of today is read there, nor any other whole number")
    if len(found) > 1:
        places = ", ".join(f"{path}:{line}:{each.claim.place.column}" for each in found)
        raise ClaimcheckError(f"{path}:{line} has several counts; name one of {places}")
    return found[0]


def again(tree: Tree, question: Question) -> Question | None:
    """Return a question as it stands after other answers, which may have settled it or moved it."""
    place = question.claim.place
    same = (
        each
        for each in questions(tree, [place.path])
        if (each.claim.place.line, each.claim.phrase) == (place.line, question.claim.phrase)
    )
    return min(same, key=lambda each: abs(each.claim.place.column - place.column), default=None)


def _offering(question: Question, candidates: Iterable[Candidate]) -> Question:
    return replace(question, assessment=replace(question.assessment, candidates=tuple(candidates)))


def with_more(tree: Tree, question: Question) -> Question:
    """Return it with the candidates of a longer search after the first, which keep their numbers."""
    first = question.assessment.candidates
    return _offering(question, (*first, *further_offers(tree, question.claim, first)))


def at_first(tree: Tree, question: Question) -> Question:
    """Where `check` is unsure and has few candidates, the longer search makes up their number."""
    one = question.assessment
    if one.verdict != "unverified" or len(one.candidates) >= _FIRST:
        return question
    return _offering(question, with_more(tree, question).assessment.candidates[:_FIRST])


def within(tree: Tree, question: Question, place: str) -> Question:
    """Return it with the things of one path, glob or declared name for its candidates."""
    if not (found := offers_in(tree, question.claim, place)):
        raise ClaimcheckError(
            f"{place}: nothing there can be counted; give a path, a glob or a declared name"
        )
    return _offering(question, found)


def has_gaps(question: Question) -> bool:
    claim, candidates = question.claim, question.assessment.candidates
    return claim.bound == "exact" and any(each.counter and each.actual != claim.value for each in candidates)


def with_gaps(question: Question) -> Question:
    """Take the number to be right. A collection may hold a placeholder, or lack what is added elsewhere."""
    return _offering(question, (kept_at(one, question.claim.value) for one in question.assessment.candidates))


def samples(tree: Tree, question: Question) -> list[tuple[str, ...]]:
    return [sample(tree, each.counter) if each.counter else () for each in question.assessment.candidates]


def _unseen(tree: Tree, claim: CountClaim, counter: Counter) -> int:
    """Where reading misses some, the gap at the time when the number was written is taken to last."""
    tally = count(tree, counter)
    if tally.exact or claim.bound != "exact":
        return 0
    history, commit = tree.history, Past(tree, claim).origin.commit
    then = (value_at(history, counter, commit.id) if history and commit else tally).value or 0
    return claim.value - then if abs(claim.value - then) <= _MOST_UNSEEN * claim.value else 0


def as_declared(tree: Tree, question: Question) -> tuple[Candidate, ...]:
    """Return its candidates as their facts would count. One that is also offered with a gap stays without."""
    candidates = question.assessment.candidates
    gapped = {each.counter for each in candidates if each.offset}

    def declared(one: Candidate) -> Candidate:
        if one.counter is None or one.counter in gapped or not isinstance(one.actual, int):
            return one
        gap = _unseen(tree, question.claim, one.counter)
        return with_gap(replace(one, actual=one.actual + gap), gap)

    return tuple(map(declared, candidates))


def declaration(tree: Tree, question: Question, number: int) -> Addition:
    """Return the fact that declares a candidate, counted from 1."""
    claim, candidates = question.claim, as_declared(tree, question)
    where = f"{claim.place.path}:{claim.place.line}"
    if not 0 < number <= len(candidates):
        raise ClaimcheckError(f"{where}: there is no candidate {number}; it has {len(candidates) or 'none'}")
    counter, offset = candidates[number - 1].counter, candidates[number - 1].offset
    if counter is None:
        raise ClaimcheckError(f"{where}: candidate {number} is not something that a fact can count")
    facts = load_config(tree).facts
    if question.is_read:
        return new_fact(tree, facts, claim, counter, offset)
    return new_pattern(facts, claim, with_pattern(tree, claim, counter, offset))


def pinned(tree: Tree, assessment: Assessment, number: int) -> tuple[str, str]:
    """Return the text that claimcheck.yaml would have with a candidate declared, and the fact's name."""
    question = _question(tree, assessment)
    if question is None or question.fact:
        raise ClaimcheckError("only a count of today that no fact declares can be pinned")
    addition = declaration(tree, question, number)
    return add(config_text(tree), [addition]), addition.key or ""


def answer(tree: Tree, question: Question, choice: int | Marking) -> Addition:
    """Write a candidate's fact, or a mark, to claimcheck.yaml."""
    file = ConfigFile(tree)
    addition = (
        declaration(tree, question, choice)
        if isinstance(choice, int)
        else new_mark(tree, question.claim, choice)
    )
    file.write(add(file.text, [addition]))
    return addition


def _is_defined_for(finding: Finding, use: Place) -> bool:
    """A macro's finding stands at its definition, and lists the uses."""
    lines = {(each.path, each.line) for each in finding.evidence} - {(finding.place.path, finding.place.line)}
    return (use.path, use.line) in lines


def finding_at(tree: Tree, place: Place) -> Finding | None:
    findings = check(tree, _request(tree, [] if values_in(tree, place.path) else [place.path])).findings
    stale = (each for each in findings if each.rule == "stale-count")
    return next((each for each in stale if each.place == place or _is_defined_for(each, place)), None)
