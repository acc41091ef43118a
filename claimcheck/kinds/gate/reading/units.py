"""A sentence in the terms of CI's table: CI itself, a workflow or a job, a name, an occasion, a leg."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from claimcheck.kinds.gate.claim import Name
from claimcheck.kinds.gate.reading.phrases import after, name_at, name_of, pairs, plain, skip, words
from claimcheck.kinds.gate.reading.terms import legs_at, occasions_at
from claimcheck.model.when import When
from claimcheck.reader.sentence import Sentence

Kind = Literal[
    "ci",  # CI as a whole, or with a `name` one of its workflows or jobs
    "place",  # the same after "in" or "by"
    "occasion",
    "leg",
    "name",
    "aside",  # what stands in brackets
    "word",
]
_FILE = re.compile(r"(?:(?:\./)?(?:\.github/)?workflows/)?\w[\w.-]*\.ya?ml|\.gitlab-ci\.yml")
TERMS = ("place", "occasion", "leg")  # the units that say where and when
_LONGEST_TITLE = 3  # plain words before "job"
_DEEPEST = 2  # brackets within brackets


class Unit(NamedTuple):
    kind: Kind
    span: range  # of tokens
    word: str = ""  # of a plain word, in lower case
    name: Name | None = None
    whens: tuple[When, ...] = ()
    inner: tuple["Unit", ...] = ()


def flat(units: Sequence[Unit]) -> Iterator[Unit]:
    """Yield those in brackets too."""
    for unit in units:
        yield unit
        yield from flat(unit.inner)


def is_workflow(path: str) -> bool:
    return path.startswith(".github/workflows/") or path == ".gitlab-ci.yml"


class _Tagger:
    def __init__(self, sentence: Sentence, expects_occasions: bool) -> None:
        self._sentence = sentence
        self._expects_occasions = expects_occasions
        spelled = list(self._spelled())
        self._text = "".join(spelled)
        self._starts = [0, *accumulate(map(len, spelled))]
        self._language = next(filter(None, map(pairs("languages").get, sentence.words)), "")
        self._tokens = {start: at for at, start in enumerate(self._starts)}

    def _spelled(self) -> Iterator[str]:
        """A code span is spelled at its first token, so that no pattern starts inside it."""
        sentence, at = self._sentence, 0
        while at < len(sentence.tokens):
            span = (sentence.tokens[at].code and name_at(sentence, at)) or range(at, at + 1)
            yield (
                f"`{''.join(sentence.words[at : span.stop])}` "
                if sentence.tokens[at].code
                else f"{sentence.words[at]} "
            )
            yield from [""] * (len(span) - 1)
            at = span.stop

    def _terms(self, at: int) -> Unit | None:
        start, before = self._starts[at], plain(self._sentence, at - 1)
        kind: Kind = "leg"
        whens, end = legs_at(
            self._text, start, self._language if before in words("running", "checking") else ""
        )
        # "The nightly run" and "a weekly report" name a thing.
        if not whens and before not in words("determiners") - words("pronouns"):
            kind = "occasion"
            whens, end = occasions_at(self._text, start, is_expected=self._expects_occasions)
        return Unit(kind, range(at, self._tokens[end + 1]), whens=tuple(whens)) if whens else None

    def _titled(self, at: int) -> tuple[Name, int] | None:
        """Read "`lint` job", "job `lint`", "`ci.yml`" and, after an article, "release workflow"."""
        sentence, hosts = self._sentence, words("hosts")
        is_led = plain(sentence, at) in hosts
        if (span := name_at(sentence, at + is_led)) and span.start == at + is_led:
            name = name_of(sentence, span)
            if sentence.word(span.stop) == "ci" and sentence.word(span.stop + 1) in ("check", "gate"):
                return Name(name.text, "job", is_title=True), span.stop + 2
            if plain(sentence, at - 1) in ("ci", "ci's") and plain(sentence, span.stop) in hosts:
                return replace(name, is_title=not sentence.tokens[at].code), span.stop + 1
            if _FILE.fullmatch(name.text) or (name.role in hosts and sentence.tokens[span.start].code):
                return name, skip(sentence, span.stop, hosts | {"ci"})
        if plain(sentence, at - 1) not in ("the", "our", "a") and (
            at or not sentence.tokens[at].text.istitle()
        ):
            return None
        for stop in range(at, min(at + _LONGEST_TITLE + 1, len(sentence.words))):
            word = plain(sentence, stop)
            if word in hosts and (
                title := [each for each in sentence.words[at:stop] if each not in words("no title")]
            ):
                return Name(" ".join(title), word, is_title=True), stop + 1
            if not word[:1].isalnum() or word in words("prepositions", "determiners") | words("running"):
                break
        return None

    def _ci(self, start: int) -> Unit | None:
        sentence = self._sentence
        at = skip(sentence, start, words("own"))
        if end := after(sentence, at, words("ci")):
            end = skip(sentence, end, words("ci parts"))
            following = plain(sentence, end + 1)
            if plain(sentence, end) in words("ci nouns") and (
                following
                in words("enforcing", "checking", "failing")
                - words("nouns too", "participles", "after a noun")
                or (plain(sentence, at - 1) in ("a", "the") and plain(sentence, end)[-1] != "s")
            ):
                end += 1
            if plain(sentence, end) in words("foreign ci"):
                return None
            # "The CI `lint` job" and "the CI workflow `ci.yml`".
            titled = self._titled(end - (plain(sentence, end - 1) in words("hosts"))) or self._titled(end)
            name, end = titled or (None, end)
            is_of_requests = plain(sentence, at) in ("pr", "pull")  # "the PR checks"
            return Unit(
                "ci", range(start, end), name=name, whens=(When(event="pull_request"),) * is_of_requests
            )
        if at < len(sentence.words) and (titled := self._titled(at)):
            if titled[0].text in words("periodic"):
                return self._periodic(range(start, titled[1]), at)
            return Unit("ci", range(start, titled[1]), name=titled[0])
        # People and agents have workflows too.
        is_of_ci = (
            sentence.is_alone or "CI" in sentence.passage.text or plain(sentence, at - 1) in ("no", "any")
        )
        if plain(sentence, at) in ("workflow", "workflows") and at > start and is_of_ci:
            return Unit("ci", range(start, at + 1))
        return None

    def _periodic(self, span: range, title: int) -> Unit:
        """ "The nightly job" may only be called so, and a product may have such jobs of its own."""
        whens = occasions_at(self._text, self._starts[title], is_expected=False)[0]
        when = whens[0] if whens and self._sentence.word(span.start) == "a" else When(event="schedule")
        is_of_ci = not {"ci", "workflow"}.isdisjoint(self._sentence.words[span.start : span.stop])
        return Unit("ci" if is_of_ci else "occasion", span, whens=(replace(when, every=True),))

    def _place(self, start: int) -> Unit | None:
        if not (at := after(self._sentence, start, words("ci places"))):
            return None
        # "In the hooks and CI".
        ahead = takewhile(
            lambda each: each not in words("prepositions", "linking"),
            self._sentence.words[at : at + _LONGEST_TITLE + 2],
        )
        joints = [
            at + step + 1
            for step, word in enumerate(ahead)
            if word == "and" and self._sentence.word(at + step + 1) == "ci"
        ]
        is_last = joints and not self._sentence.word(joints[0] + 1).isalpha()
        found = self._ci(joints[0] if is_last else at + (plain(self._sentence, at) == "pr"))
        if (
            not found
            or found.kind != "ci"
            or (plain(self._sentence, start) == "to" and self._sentence.word(start - 1) != "wired")
        ):
            return None
        stop = found.span.stop + (plain(self._sentence, found.span.stop) == "run")
        return found._replace(kind="place", span=range(start, stop))

    def _unit(self, at: int) -> Unit:
        if found := self._terms(at) or self._place(at) or self._ci(at):
            return found
        if span := name_at(self._sentence, at):
            name, span = name_of(self._sentence, span), range(at, span.stop)
            # An option is not run, and capitals or digits alone make no name of "AI" or "e2e".
            is_capitals = name.text.replace("-", "").isalnum() and not self._sentence.tokens[at].code
            if not (name.text.startswith("-") or is_capitals):
                return Unit("name", span, name=name)
            return Unit("word", span, name.text.lower())
        return Unit("word", range(at, at + 1), self._sentence.words[at])

    def units(self, at: int = 0, depth: int = 0) -> list[Unit]:
        """Read up to the end, or in brackets up to the closing one."""
        found: list[Unit] = []
        while at < len(self._sentence.tokens) and not (depth and plain(self._sentence, at) == ")"):
            if plain(self._sentence, at) == "(" and depth < _DEEPEST:
                inner = self.units(at + 1, depth + 1)
                stop = min((inner[-1].span.stop if inner else at + 1) + 1, len(self._sentence.tokens))
                found.append(Unit("aside", range(at, stop), inner=tuple(inner)))
            else:
                found.append(self._unit(at))
            at = found[-1].span.stop
        return found


def units_of(sentence: Sentence, *, expects_occasions: bool = False) -> list[Unit]:
    return _Tagger(sentence, expects_occasions).units()
