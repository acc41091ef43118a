"""Whether a passage plainly gives this project's stock of today, as it must for an inferred count.

A warning may rest on likelihood. For a rewrite, any wording that is not known to be plain is in doubt.
"""

import re

from claimcheck.data import vocabulary
from claimcheck.inventory.counters.words import stem
from claimcheck.kinds.count.rewriting.obstacle import Obstacle
from claimcheck.kinds.count.rewriting.page import Figure, Page
from claimcheck.kinds.count.rewriting.wording import any_of, sentence

_NUMBER = re.compile(r"(?<![\w.#-])[0-9]")
_LAST_WORDS = re.compile(r"(?<![a-z])(?:([a-z]++) )?([a-z]++)[ *_~\[]*+\Z")
_LONGEST_LABEL = 80  # characters


def _lead(before: str) -> str:
    """Return the word that leads up to a number, unless it is one that states a stock."""
    known = vocabulary("rewriting")
    found = _LAST_WORDS.search(any_of("before a stock").sub("", before[-200:].lower()).rstrip())
    verb, word = found.groups("") if found else ("", "")
    if word == "with":
        return verb if verb.endswith("ed") or verb == "came" else ""
    return "" if word in known["stating"] else word


def _require_stating_words(figure: Figure) -> None:
    """The first number of a series takes the verb of them all."""
    before = sentence(figure)[0]
    first = _NUMBER.search(before)
    if word := _lead(before) or (first and _lead(before[: first.start()])):
        raise Obstacle(f'after "{word}" it may be a limit, a selection or a memory')


def _require_own_topic(page: Page, figure: Figure, noun: str) -> None:
    passage = figure.passage
    titles = (heading.text for heading in passage.headings if heading.level > 1)
    captions = (each.text for each in page.next_to(passage)[0] if each.kind == "paragraph")
    labels = (
        *titles,
        *captions,
        passage.label,
        passage.lead_in,
        *passage.header[:1],
        *passage.row[: passage.column][:1],
    )
    for text in (sentence(figure)[0], *(label for label in labels if len(label) < _LONGEST_LABEL)):
        for word in any_of("other topics").findall(text):
            if stem(word) != stem(noun):
                raise Obstacle(f'under "{word}" it may be of another time, case or project')


def _require_only_row(page: Page, figure: Figure, noun: str) -> None:
    own = figure.passage
    counted = re.compile(rf"(?i)[0-9]\W{{1,4}}{re.escape(noun[:-1])}")
    cells = (each for each in page.block(own) if each.column == own.column and each != own) if own.row else ()
    if any(counted.search(each.text) for each in cells):
        raise Obstacle("other rows count the same things, so that each may be somebody else's")


def require_plain_frame(page: Page, figure: Figure, noun: str) -> None:
    if figure.passage.kind != "badge":
        _require_stating_words(figure)
    _require_own_topic(page, figure, noun)
    _require_only_row(page, figure, noun)
