"""One sentence, as every recogniser sees it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypedDict

from claimcheck.model.claim import Genre, Stance, Statement
from claimcheck.model.passage import FILLER, Directive, Passage
from claimcheck.model.source import Place
from claimcheck.prose.front_matter import front_matter
from claimcheck.reader.clauses import Clauses
from claimcheck.reader.quantities import Quantity, quantities
from claimcheck.reader.stance import Form, stance
from claimcheck.reader.surroundings import (
    CURRENT,
    When,
    is_checklist,
    is_listed_as_wrong,
    setting,
    sources_of,
)
from claimcheck.reader.tokens import Token, is_name, tokenise
from claimcheck.reader.words import is_negation, says
from claimcheck.tree.text import Lines

# No sentence that a person wrote is longer; cutting here keeps work on a data dump linear.
MAX_SENTENCE = 1500
_CONTEXT = 300
_AS_IT_IS_WRITTEN = frozenset(("time of writing",))

_END = re.compile(r"`[^`]{0,300}`|[.!?][)\"'”\0]*\s(?=[\s\0]*[^\sa-z\0])|。")
_ABBREVIATION = re.compile(r"(?i)\b(?:e\.g|i\.e|vs|cf|approx|incl|no|fig|ca)$")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    stops = (
        found.end()
        for found in _END.finditer(text)
        if found[0][0] != "`" and not _ABBREVIATION.search(text, max(0, found.start() - 7), found.start())
    )
    for stop in (*stops, len(text)):
        while stop - start > MAX_SENTENCE:
            cut = text.rfind(" ", start + 1, start + MAX_SENTENCE)
            cut = cut if cut > 0 else start + MAX_SENTENCE
            yield start, cut
            start = cut
        yield start, stop
        start = stop


def _plain(text: str) -> str:
    return " ".join(text.replace(FILLER, "").split())


class Source:
    """The file that sentences come from."""

    def __init__(
        self,
        path: str,
        text: str,
        genre: Genre,
        directives: Sequence[Directive] = (),
        nouns: Sequence[str] = (),
    ) -> None:
        self.path = path
        self.text = text
        self.genre = genre
        self.directives = directives
        self.nouns = nouns  # those of the declared facts that apply in it
        self._settings: dict[tuple[int, bool], When] = {}

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def _stamp(self) -> str:
        return "".join(block.dated for block in front_matter(self.text)[0])

    def place(self, start: int, end: int) -> Place:
        return Place(self.path, *self.lines.position(start), start, end)

    def directive(self, action: str, offset: int) -> Directive | None:
        governing = (each for each in reversed(self.directives) if each.start <= offset < each.end)
        return next((each for each in governing if each.action == action), None)

    def setting(self, passage: Passage, is_opening: bool) -> When:
        key = passage.start, is_opening
        if key not in self._settings:
            self._settings[key] = setting(self.path, self.genre, passage, is_opening, self._stamp)
        return self._settings[key]


class Common(TypedDict):
    place: Place
    statement: Statement
    stance: Stance
    date: str


class Sentence:
    def __init__(self, source: Source, passage: Passage, start: int, end: int) -> None:
        """`start` and `end` are offsets into the passage's text."""
        self.source = source
        self.passage = passage
        self.before = passage.text[max(0, start - _CONTEXT) : start]
        self.after = passage.text[end : end + _CONTEXT]
        self._raw = passage.text[start:end]
        self.tokens = tokenise(self._raw, passage.start + start)
        self.words = [token.word for token in self.tokens]
        self.taken: set[int] = set()  # indexes of number tokens that an earlier recogniser made a claim of

    @property
    def is_alone(self) -> bool:
        """A sentence that is handed in to be audited is known to be a claim, and may be read more freely."""
        return not self.source.path

    @cached_property
    def clauses(self) -> Clauses:
        return Clauses(self.tokens)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return list(quantities(self.tokens))

    @cached_property
    def statement(self) -> Statement:
        passage = self.passage
        header = passage.header[passage.column : passage.column + 1]
        others = [cell for at, cell in enumerate(passage.row) if at != passage.column]
        headings = [heading.text for heading in reversed(passage.headings)]
        opening = _plain(passage.text[:100]) if len(self.before) == _CONTEXT else ""
        around = (_plain(self.before), opening, _plain(self.after))
        context = (passage.beside, *others[:6], *header, *around, passage.lead_in[-_CONTEXT:], *headings)
        subject = self.source.directive("subject", self.tokens[0].start)
        return Statement(
            _plain(self._raw),
            tuple(dict.fromkeys(token.text for token in self.tokens if is_name(token))),
            tuple(text[:_CONTEXT] for text in context if text),
            passage.kind,
            self.source.genre,
            subject.argument if subject else "",
        )

    def word(self, index: int) -> str:
        """Return the lower-case token at `index`, or "" beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def clause(self, index: int) -> range:
        return self.clauses.around(index)

    def says(self, words: frozenset[str], start: int = 0, end: int | None = None) -> bool:
        """Whether one of `words` (phrases of up to four tokens) stands in that span, outside code."""
        return says(self.tokens[max(0, start) : end], words)

    def is_negated(self, index: int, reach: int = 8) -> bool:
        """Whether a negation stands shortly before `index`, in its clause."""
        before = self.words[max(self.clause(index).start, index - reach) : index]
        return any(map(is_negation, before))

    def _setting(self, form: Form) -> When:
        setting = self.source.setting(self.passage, not self.before)
        if form != "rule" and is_listed_as_wrong(self.passage):  # a rule there says why the rest is wrong
            return When("denied", setting.date)
        if setting != CURRENT or form in ("mention", "rule"):
            return setting
        if is_checklist(self.passage):
            return When("instruction")
        return When("dated") if form == "measurement" and sources_of(self.passage) else CURRENT

    @cached_property
    def _telling(self) -> list[Token]:
        """The tokens for stance to go by. Of a sentence that is handed in, the time of writing is now."""
        if not (self.is_alone and self.says(_AS_IT_IS_WRITTEN)):
            return self.tokens
        return [one._replace(word="") if one.word == "time" else one for one in self.tokens]

    def when(self, index: int, form: Form = "mention", own: range = range(0)) -> When:
        """Return the stance of a claim at that token. `own` are its tokens, whose negations deny nothing."""
        found = stance(self._telling, self.clauses, index, form, own, self._setting(form))
        marked = self.source.directive("historical", self.tokens[index].start)
        return When("dated", marked.argument or found.date) if marked else found

    def common(
        self,
        index: int,
        start: int | None = None,
        end: int | None = None,
        *,
        form: Form = "mention",
        own: range = range(0),
    ) -> Common:
        """Return the fields of every claim, for one whose key token is `index`: `Kind(**common, ...)`."""
        token = self.tokens[index]
        place = self.source.place(token.start if start is None else start, token.end if end is None else end)
        when = self.when(index, form, own)
        return {"place": place, "statement": self.statement, "stance": when.stance, "date": when.date}
