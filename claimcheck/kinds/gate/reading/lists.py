"""Gate claims that layout makes: a list after "CI runs:", a table's column, a snippet under a path."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from claimcheck.kinds.gate.claim import GateClaim, Name, Phrase, Predicate, Terms
from claimcheck.kinds.gate.reading.listing import Group, listing, text_of
from claimcheck.kinds.gate.reading.phrases import pairs, words
from claimcheck.kinds.gate.reading.units import units_of
from claimcheck.model.passage import Passage
from claimcheck.reader.following import cells_below, is_header, items_after
from claimcheck.reader.sentence import Sentence
from claimcheck.reader.words import is_negation

_WORKFLOW = re.compile(r"(?:\./)?\.github/workflows/[\w.-]+\.ya?ml")
_STEP = re.compile(r"^[ \t-]*+run: *+([^|>\n].*+)", re.M)
_BLOCK = re.compile(r"\s{0,8}```(?:sh|bash|shell|console|zsh)\r?\n([^`]{1,2000}+)```")
_COMMAND = re.compile(r"(?:^ {0,4}+(?:\$ )?|&& )([\w.](?:[^#&\n]|&(?!&))*+)(?:#.*+)?", re.M)
_LONGEST_ITEM = 8  # tokens; a longer one that names nothing is a description
_NEAR = 300  # characters between a block and a sentence that speaks of its commands
_SNIPPET_LENGTH = 2000
_LABEL_ENDS = (":", "—", "–", "-")
_ANSWERS = dict.fromkeys(("yes", "✅", "✓", "✔"), False) | dict.fromkeys(("no", "❌", "✗", "✘"), True)


def is_pointer(text: str) -> bool:
    said = set(text.lower().split())
    return said <= words("pointers", "beside a pointer") and not said.isdisjoint(words("pointers"))


def _points(sentence: Sentence, claim: GateClaim) -> bool:
    """Read "CI runs:", "CI runs four security checks:" and "these checks run in CI"."""
    text = claim.about.text.lower()
    if claim.about.names:
        return False
    if sentence.words[-1] == ":":
        return not text or is_pointer(text) or text.split()[-1] in words("beside a pointer")
    return (is_pointer(text) or (text.startswith("the same") and "command" in text)) and text != "it"


def _block(sentence: Sentence) -> tuple[re.Match[str] | None, bool]:
    """Return the shell block that a sentence leads into, or else the last before it, and if they touch."""
    text, passage = sentence.source.text, sentence.passage
    if sentence.words[-1] == ":":
        return _BLOCK.match(text, passage.start + len(passage.text)), True
    for block in list(_BLOCK.finditer(text, max(0, passage.start - _SNIPPET_LENGTH), passage.start))[-1:]:
        between = text[block.end() : passage.start].strip()
        if len(between) < _NEAR and "\n#" not in f"\n{between}" and "```" not in between:
            return block, not between
    return None, False


def _typed(sentence: Sentence, lead: GateClaim) -> Iterator[GateClaim]:
    block, is_beside = _block(sentence)
    if not block or re.search(r"\\$", block[1], re.M) or not (is_beside or sentence.says(words("several"))):
        return
    # "The same checks" may be made by other commands.
    is_guessed = (
        lead.terms.is_guessed
        or not is_beside
        or ("same" in sentence.words and "commands" not in sentence.words)
    )
    for found in _COMMAND.finditer(block[1]):
        start, command = block.start(1) + found.start(1), found[1].strip()
        if command.startswith("cd "):  # what follows is typed in another folder
            return
        yield replace(
            lead,
            place=sentence.source.place(start, start + len(command)),
            statement=replace(lead.statement, text=f"{lead.statement.text} `{command}`"),
            about=Phrase(command, (Name(command),), refers=sentence.words[-1] != ":"),
            terms=replace(lead.terms, is_guessed=is_guessed),
        )


def _entry(item: Sentence, *, expects_occasions: bool = False) -> Group:
    """Read an item or a cell. Of "Types: `make types`" and "`make types` - slow", the name's side counts."""
    units = units_of(item, expects_occasions=expects_occasions)
    cut = next((at for at, unit in enumerate(units) if unit.word in _LABEL_ENDS), len(units))
    label, rest = (listing(item, side) for side in (units[:cut], units[cut + 1 :]))
    found, *more = rest if rest[0].names and not label[0].names else label
    others = units[cut + 1 :] if found is label[0] else ()
    is_restricted = any(
        unit.kind in ("occasion", "leg") or unit.word in words("restricting") for unit in others
    )
    if more or is_restricted:
        found.unread = found.unread or text_of(item, others or units)
    return found


def _with(lead: GateClaim, item: Sentence, group: Group) -> GateClaim:
    """An item's own occasion or leg stands in for the lead's."""
    own, terms = group.terms(), lead.terms
    about = Phrase(
        item.statement.text, tuple(group.names), described=tuple(group.described), before=item.statement.text
    )
    return replace(
        lead,
        place=item.common(0)["place"],
        statement=item.statement,
        about=about if group.names or group.described else lead.about,
        host=group.host or lead.host,
        terms=Terms(
            own.occasions or terms.occasions,
            own.legs or terms.legs,
            own.only,
            own.unread or terms.unread,
            is_loose=terms.is_loose,
            is_guessed=terms.is_guessed or (not group.names and len(item.words) > _LONGEST_ITEM),
        ),
    )


def _listed(sentence: Sentence, lead: GateClaim) -> Iterator[GateClaim]:
    """After "CI runs:" each item is a thing, and after "it runs on:" an occasion or a leg."""
    is_of_terms = sentence.word(len(sentence.words) - 2) in ("on", "against", "across")
    if is_of_terms and lead.terms.unread in ("on", "against", "across"):
        lead = replace(lead, terms=replace(lead.terms, unread=""))
    for item in items_after(sentence) if sentence.words[-1] == ":" else ():
        group = _entry(item, expects_occasions=is_of_terms)
        is_plain = (
            item.words and item.when(0, "rule").stance == "current" and not any(map(is_negation, item.words))
        )
        if is_plain and (
            (group.occasions or group.legs) and not group.has_things if is_of_terms else group.has_things
        ):
            yield _with(lead, item, group)


def _row(cell: Sentence) -> Sentence:
    """Return the first cell of its row, which says what the row is about."""
    text = cell.passage.row[0]
    return Sentence(cell.source, Passage(cell.passage.start, text, "cell"), 0, len(text))


def _column(header: Sentence, title: str) -> Iterator[GateClaim]:
    """Read the yes or no of each row under "In CI", and the occasions of each workflow under "Trigger"."""
    says: Predicate = "blocks" if title == "blocks" else "runs"
    for cell in cells_below(header) if header.passage.column else ():
        row = _entry(_row(cell))
        lead = GateClaim(
            **cell.common(0, form="rule"), phrase=header.statement.text, says=says, about=Phrase()
        )
        if title == "when" and len(row.names) == 1 and not row.unread:
            group = _entry(cell, expects_occasions=True)
            if (group.occasions or group.legs) and not (group.has_things or group.unread):
                about = Phrase(row.names[0].text, tuple(row.names), refers=True)
                yield replace(lead, about=about, terms=replace(group.terms(), is_loose=True))
        elif (
            title != "when"
            and cell.word(0) in _ANSWERS
            and len(cell.words) <= 2
            and (row.has_things or row.legs)
        ):
            described = tuple(row.described) if row.has_things else ("tests",) * (title == "tested")
            about = Phrase(cell.passage.row[0].replace("`", ""), tuple(row.names), described=described)
            yield replace(lead, about=about, negated=_ANSWERS[cell.word(0)], terms=row.terms())


def _shown(sentence: Sentence) -> Iterator[GateClaim]:
    """A snippet headed by a workflow's path says that this workflow runs the snippet's commands."""
    start = sentence.tokens[0].end
    body = sentence.source.text[start : start + _SNIPPET_LENGTH].partition("```")[0]
    if names := tuple(Name(command.strip()) for command in _STEP.findall(body)):
        path = sentence.tokens[0].text.removeprefix("./")
        about = Phrase(path, names)
        yield GateClaim(**sentence.common(0), phrase=path, says="shown", about=about, host=Name(path))


def spelled_out(sentence: Sentence, lead: GateClaim) -> list[GateClaim]:
    """Return a claim for each command of the list or block that `lead` points at."""
    if (
        lead.says not in ("runs", "blocks")
        or lead.negated
        or (lead.about.refers and lead.about.text.lower() == "it")
    ):
        return []
    typed = list(_typed(sentence, lead)) if sentence.words[-1] == ":" and not lead.about.names else []
    if len(typed) == 1 and len(lead.about.described) == 1:  # "The licence guard runs in CI:"
        return typed
    if _points(sentence, lead):
        items = [*_listed(sentence, lead), *_typed(sentence, lead)]
        return [lead] * bool(items and lead.terms.occasions and not lead.about.text) + items
    return list(_listed(sentence, lead)) if sentence.words[-2:] == ["on", ":"] else []


def of_layout(sentence: Sentence) -> Iterator[GateClaim]:
    if sentence.passage.kind == "snippet" and _WORKFLOW.fullmatch(sentence.words[0]):
        yield from _shown(sentence)
    elif is_header(sentence.passage) and (
        title := pairs("columns").get(" ".join(sentence.words).removesuffix(" ?"))
    ):
        yield from _column(sentence, title)
