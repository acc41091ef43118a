"""What a passage's place in its document says about when it was true."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from claimcheck.data import vocabulary
from claimcheck.model.claim import Genre, Stance
from claimcheck.model.passage import FILLER, Heading, Passage
from claimcheck.prose import is_document
from claimcheck.reader.dates import date_in, find_date, iso
from claimcheck.reader.genre import date_in_path, is_front_page
from claimcheck.reader.tokens import tokenise
from claimcheck.reader.words import holds_phrase, is_negation

_WORD = re.compile(r"[\w']+|[^\w\s]")
_VERSION = r"(?:v[0-9]+\.[0-9]+|(?i:version|release) [0-9]+\.[0-9]+|[0-9]+\.[0-9]+\.[0-9]+)"
_RELEASE_HEADING = re.compile(
    rf"(?:^\W*v?[0-9]+\.[0-9]+\.[0-9]+\W*$|\bv[0-9]+\.[0-9]+|(?i:in|version) {_VERSION}"
    r"|\b[0-9]++\.[0-9]++\.[0-9]++-?(?i:alpha|beta|rc|dev))"
)
_SINCE_RELEASE = re.compile(
    r"(?i)[0-9]\+|\((?:new in|added in|since) "
)  # it heads a feature, and says when that came
_CAME_IN = re.compile(r"(?<=\w) \(v[0-9.]+\)\Z")  # on a front page, that too heads a feature
_RELEASE_LABEL = re.compile(rf"\W*(?:\w+ ){{0,2}}\(?(?=[vVrR]){_VERSION}|\W*[0-9]+\.[0-9]+\.[0-9]+\W+ ")
_REQUIREMENT = re.compile(r"(?i)least|minimum|[0-9]\+|[0-9]\W{0,4} (?:or|and) (?:later|newer|higher|above)")
# A date this near the start of a paragraph or item labels all of it.
_LABEL_LENGTH = 70
_LONGEST_INTRODUCTION = 120
# Unlike "Last updated", this makes a report even of a front page.
_DATE_FIELD = re.compile(r"(?m)^(?:Report date|Date):")
_NO_LABEL = re.compile(r"\. |\(last run $")


class When(NamedTuple):
    stance: Stance
    date: str = ""


CURRENT = When("current")


def _says(text: str, section: str) -> bool:
    return holds_phrase(_WORD.findall(text.lower()), vocabulary("stance")[section])


def _field_date(lead: str, is_guide: bool) -> str:
    """Return the date of a line such as "Status: 2026-07-15", but not one that a sentence mentions."""
    found = find_date(lead)
    if not found:
        return ""
    line = lead[: found.start()].rpartition("\n")[2].lower().rstrip()
    before, words = re.findall(r"\w+", line), vocabulary("stance")
    if line.endswith("(last run") or (before and before[0] in ("on", "in", "since", "until")):
        return ""
    if is_guide and holds_phrase(before[-3:], words["upkeep"]):
        return ""
    is_label = not before or line.endswith((":", "|", "(")) or before[-1].endswith("ed")
    is_field = (line.endswith(":") or len(before) <= 6) and holds_phrase(before[-3:], words["date fields"])
    return iso(found[0]) if is_field or (is_label and len(before) <= 3) else ""


@lru_cache(maxsize=512)
def _under(heading: Heading, is_guide: bool, front_page: bool, stamp: str) -> When:
    is_title = heading.level == 0 or (heading.level == 1 and heading.line < 30)
    # Front matter dates the file, as a site's generator wants it to, and not what the file says.
    lead = heading.lead.removeprefix(stamp) if is_guide else heading.lead
    is_living = is_title and front_page and not _DATE_FIELD.search(lead)
    if date := date_in(heading.text) or ("" if is_living else _field_date(lead, is_guide)):
        return When("dated", date)
    words, label = vocabulary("stance"), " ".join(re.findall(r"[a-z']+", heading.text.lower()))
    if _says(label, "record titles"):
        return When("dated")
    if is_title or _says(label, "present"):
        return CURRENT
    text = _CAME_IN.sub("", heading.text) if front_page else heading.text
    is_release = _RELEASE_HEADING.search(text) and not _SINCE_RELEASE.search(text)
    if is_release or label in words["record headings"] or _says(label, "record heading words"):
        return When("dated")
    return When("planned") if label in words["plan headings"] else CURRENT


@lru_cache(maxsize=64)
def _is_guide(path: str, title: str) -> bool:
    """Whether nothing in its name or title calls it a report."""
    called = re.findall(r"[a-z]+", f"{path} {title}".lower())
    return vocabulary("results")["reports"].isdisjoint(called)


def _by_headings(path: str, genre: Genre, passage: Passage, stamp: str) -> list[When]:
    title = next((heading.text for heading in passage.headings if heading.text), "")
    is_guide, front_page = genre == "manual" and _is_guide(path, title), is_front_page(path)
    return [_under(heading, is_guide, front_page, stamp) for heading in reversed(passage.headings)]


def _is_specimen(passage: Passage) -> bool:
    """Whether it is in a block that is introduced as an example, or as what a program prints."""
    labels = (passage.lead_in.rpartition(". ")[2], *(heading.text for heading in passage.headings[-1:]))
    return passage.kind == "output" and any(_says(label, "specimens") for label in labels)


def _is_dating(lead: str) -> bool:
    """A page says when it was last updated because it is meant to stay true."""
    is_upkeep = holds_phrase(re.findall(r"\w+", lead.lower())[-2:], vocabulary("stance")["upkeep"])
    return not (_NO_LABEL.search(lead) or (is_upkeep and lead.rstrip().endswith(":")))


def _by_label(text: str) -> When:
    label = text[: 3 * _LABEL_LENGTH].replace(FILLER, "")
    found = find_date(label)
    if found and found.start() < _LABEL_LENGTH and _is_dating(label[: found.start()]):
        return When("dated", iso(found[0]))
    release = _RELEASE_LABEL.match(label)
    return When("dated") if release and not _REQUIREMENT.search(label, 0, release.end() + 16) else CURRENT


def _by_row(passage: Passage) -> When:
    """A short cell beside this one, or the column's header, may date the row."""
    others = [cell for at, cell in enumerate(passage.row) if at != passage.column and len(cell) < 60]
    header = passage.header[passage.column : passage.column + 1]
    # A release heads its row. In a later cell, a version is that of the thing that the row is about.
    labels = (cell for cell in (*others, *header) if cell not in passage.row[1:] or date_in(cell))
    return next((when for cell in labels if (when := _by_label(cell)) != CURRENT), CURRENT)


def _in_plan(passage: Passage) -> When:
    """Only a plan's open, undated rows and its status header are living text."""
    whole = " ".join(passage.row) or passage.text
    if date := date_in(whole):
        return When("dated", date)
    states = [cell for cell in passage.row if len(cell) < 25]
    is_open = passage.ticked is False or any(_says(cell, "open") for cell in states)
    titled = [heading.text for heading in passage.headings if heading.text]
    is_header = len(titled) <= 1 or (len(titled) == 2 and _says(titled[1], "status headings"))
    is_done = any(_says(text, "done") for text in (*states, *titled[1:], passage.text[:_LABEL_LENGTH]))
    return CURRENT if is_open or (is_header and not is_done) else When("dated")


@lru_cache(maxsize=512)
def _rejects(label: str) -> bool:
    """Read "What we do not claim", "Wordings to avoid:" and "Non-goals"."""
    words, said = vocabulary("stance"), re.findall(r"[a-z'-]+", label.lower().replace("’", "'"))
    is_against = any(map(is_negation, said)) or holds_phrase(said, words["warnings"])
    return not words["rejections"].isdisjoint(said) or (is_against and not words["speech"].isdisjoint(said))


def is_listed_as_wrong(passage: Passage) -> bool:
    introduction = passage.lead_in.rpartition(". ")[2] if passage.lead_in.endswith(":") else ""
    column = passage.header[passage.column : passage.column + 1]
    labels = (introduction, passage.label, *column, *(heading.text for heading in passage.headings[-1:]))
    return any(_rejects(label) for label in labels if 0 < len(label) < _LONGEST_INTRODUCTION)


def names_document(name: str) -> bool:
    return "." in name and is_document(name.partition("#")[0])


def sources_of(passage: Passage) -> list[str]:
    """Read "Figures from report.md:", which attributes each cell or item that follows."""
    lead_in = passage.lead_in[-_LONGEST_INTRODUCTION:] if passage.kind in ("cell", "item") else ""
    tokens = tokenise(lead_in) if lead_in.endswith(":") and "." in lead_in else []
    ties = vocabulary("results")["sources"]
    return [name.text for tie, name in pairwise(tokens) if tie.word in ties and names_document(name.text)]


def is_checklist(passage: Passage) -> bool:
    """Whether it is one of the things that must be so: "Before you merge:", "Acceptance criteria"."""
    labels = (
        passage.lead_in[-_LONGEST_INTRODUCTION:],
        passage.label,
        *(one.text for one in passage.headings[-1:]),
    )
    return passage.kind == "item" and any(_says(label, "checklists") for label in labels)


def setting(path: str, genre: Genre, passage: Passage, is_opening: bool, stamp: str) -> When:
    """Return the nearest date that governs `passage`, else the first other reason that it is not current.

    The opening sentence of a passage is left to read any date of its own. `stamp` is front matter's.
    """
    signs = [
        CURRENT if is_opening and date_in(passage.text[: 3 * _LABEL_LENGTH]) else _by_label(passage.text),
        _by_label(passage.label),
        _by_row(passage),
        _by_label(passage.lead_in),
        *_by_headings(path, genre, passage, stamp),
        When("quoted") if _is_specimen(passage) else CURRENT,
    ]
    if genre == "record":
        signs.insert(0, When("dated"))
        signs.append(When("dated", date_in_path(path)))
    if passage.ticked:
        signs.append(When("dated"))
    if passage.ticked is False and genre != "plan":
        signs.append(When("planned"))
    if genre == "plan":
        signs.append(_in_plan(passage))
    dated = next((sign for sign in signs if sign.date), None)
    return dated or next((sign for sign in signs if sign != CURRENT), CURRENT)
