"""Values that are shown beside a name, with no word that makes them its default: "`--depth` [5]"."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from claimcheck.kinds.value.reading.amounts import amount_at
from claimcheck.kinds.value.reading.phrases import Stated
from claimcheck.kinds.value.reading.subjects import is_setting_name
from claimcheck.reader.sentence import Sentence

CUES = (
    r"^[ \t]*[-*] [*`]+[\w.-]+[*`]+:? [(\[`]*[0-9]",
    r"^[ \t]*--[\w-]+=[0-9]\S*  | \[=?[0-9][\w.]*\]\)?\r?$",
    r"[0-9][\w\"',;]* +(?:#|//) ?\(?default|\bdefaults?(?: \w+){0,4}:\r?$",
    r"^#+ [^\n(]*\w\([^\n()]*\w=[0-9]",
)
_DECLARES = re.compile(r"(?i)\bdefault(?:s| (?:config|setting|value|option)\w*+)(?: \w++){0,3}:$")
_BLOCK = re.compile(r"\s{0,8}```\w{0,20}\r?\n([^`]{1,4000}+)```")
_CODE = re.compile(r"^[^#\n]*?[=:] ?[\"']?[0-9][\w.]*+", re.M)


def _is_shown(sentence: Sentence, at: int) -> bool:
    """Read "`depth` (5): how far", "--depth=5  how far", "--depth N  how far [5]" and "walk(depth=5)"."""
    kind, words, mark = sentence.passage.kind, sentence.words, sentence.word(at - 1)
    if kind == "output" and sentence.passage.text.lstrip().startswith("-"):
        is_last = words[at + 1 :] in (["]"], ["]", ")"]) and mark in ("[", "=")
        return is_last or (at == 2 and mark == "=" and words[0].startswith("--"))
    if kind == "item" and at == 2 and mark in "([:" and not sentence.before:
        is_whole = (found := amount_at(sentence, at)) and (found.unit or sentence.word(3) in ")]")
        return bool(is_whole) and is_setting_name(sentence.tokens[0])
    is_signature = kind == "heading" and "(" in words[:at] and sentence.word(at + 1) in (",", ")")
    return mark == "=" and (is_signature or (kind == "comment" and sentence.word(at - 3) == "["))


def beside_names(sentence: Sentence) -> Iterator[Stated]:
    for at, word in enumerate(sentence.words):
        if word[0].isdigit() and _is_shown(sentence, at) and (found := amount_at(sentence, at)):
            yield Stated("shown", found, at)


def declared_defaults(sentence: Sentence) -> Iterator[tuple[Sentence, Stated]]:
    """Yield the lines of code that "these are the defaults:" leads into, or that "# default" stands after."""
    text, passage = sentence.source.text, sentence.passage
    if passage.kind == "snippet" and [word for word in sentence.words if word.isalnum()] == ["default"]:
        span = text.rfind("\n", 0, passage.start) + 1, passage.start
    elif sentence.words[-1:] == [":"] and (block := _BLOCK.match(text, passage.start + len(passage.text))):
        span = block.span(1) if _DECLARES.search(sentence.statement.text) else (0, 0)
    else:
        return
    for line in _CODE.finditer(text, max(span[0], span[1] - 4000), span[1]):
        own = replace(passage, start=line.start(), text=line[0].replace('"', " "), kind="output", beside="")
        code = Sentence(sentence.source, own, 0, len(own.text))
        at = len(code.tokens) - 1
        if at >= 2 and code.word(at - 1) in "=:" and (found := amount_at(code, at)):
            yield code, Stated("shown", found, at - 2)
