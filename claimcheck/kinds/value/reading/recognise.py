"""Recognising values: "defaults to 5", a Default column, "a 30 s timeout", "`MAX_DEPTH` (50)"."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from claimcheck.data import word_lists
from claimcheck.kinds.value.claim import Role, ValueClaim
from claimcheck.kinds.value.reading import shown, versions
from claimcheck.kinds.value.reading.amounts import Amount, amount_at, wording
from claimcheck.kinds.value.reading.subjects import is_setting_name, names_near, subjects
from claimcheck.model.claim import Genre
from claimcheck.model.setting import parts_of, unit_in
from claimcheck.model.units import factors, unit_of
from claimcheck.reader.following import cells_below, is_header
from claimcheck.reader.numerals import WORDS
from claimcheck.reader.sentence import Common, Sentence
from claimcheck.reader.words import GAP, cue, first_words

_LONGEST_SUBJECT = 7  # tokens in "the default size of the pool is 5"
_WORDS_BEFORE = 14
_WORDS_AFTER = 5
_MOST_NAMES = 6
_DEFAULT = ("default", "defaults", "defaulting", "defaulted")
_CONFIGURATION = re.compile(r"\.(?:toml|ya?ml|ini|cfg|conf|properties|env)\b")
_CONSTANT = re.compile(r"(?:\w+(?:\.|::))*(?:[A-Z0-9]+(?:_[A-Z0-9]+)+|(?:k|[dD]efault|Max|Min)[A-Z]\w+)")
_DIGIT = re.compile(r"^v?[0-9]|[0-9]\.[0-9]")
_UNIT_SAID = re.compile(r"(?i)(?:\bin |[(\[]|number of |^)(\w+)\b")

_NUMBER = r"[0-9][0-9_,.]*(?:e-?[0-9]+)?[ -]?[a-z%]*[*`]*"
_BETWEEN = r"[\s*_`#/|:=(\[\\\"'~-]*"

_words = word_lists("values")


class _Stated(NamedTuple):
    role: Role
    amount: Amount
    first: int  # the token at which the words that state it begin


def cues(genre: Genre) -> Iterable[str]:
    if genre not in ("code", "manual"):
        return ()
    defaults = (
        rf"default(?:s|ing)?(?:{GAP}value)?(?:{GAP}(?:is|to|of))?{_BETWEEN}[0-9]",
        rf"[0-9][\w%]*[*`)]*{GAP}(?:\w+{GAP})?by{GAP}default",
        r"^[ \t]*(?:[#;]|//) ?[a-z_][\w.-]* ?[=:] ?[0-9][\w.]*,?\r?$",
    )
    if genre == "code":
        return defaults
    limits = cue(_words("limits"))
    return (
        *defaults,
        r"\bdefaults? [\w`., -]{2,55}[ *`:(]+[0-9]|by default\b|[0-9][a-z%]*[*`]* \(?default\b",
        r"\b(?:defaults?|value|limit)(?: values?)?(?: \(\w+\))?[*` ]*(?:[|<]|\r?$|  )",
        rf"{cue(_words('ceilings') | _words('unset'))}[ *`~,]*[0-9]",
        rf"{limits}(?: [\w/-]+){{0,5}}[ *`:=(~]*[0-9]|{_NUMBER} (?:[\w-]+ ){{0,2}}{limits}",
        r"(?-i:\w_[A-Za-z0-9]+|[a-z][A-Z][a-z]+)`(?: is| limit)?[ *`:=(]*[0-9]",
        r"(?-i:[A-Z]_[A-Z0-9]+) = [0-9]|\b(?:sets|uses) `[\w.]+(?::| =) [0-9]",
        rf"defaults?{GAP}(?:is|to){GAP}{cue(WORDS)}",
        *shown.CUES,
        *versions.cues(),
    )


def _after_links(sentence: Sentence, at: int, links: frozenset[str]) -> Amount | None:
    stop = at + _LONGEST_SUBJECT
    while at < stop and (sentence.word(at) in links or sentence.word(at) in ('"', "'")):
        at += 1
    return amount_at(sentence, at)


def _ending_at(sentence: Sentence, stop: int, reach: int) -> Amount | None:
    """Return the amount that ends at most `reach` plain words before the token `stop`."""
    for at in range(stop - 1, max(-1, stop - reach - 4), -1):
        if found := amount_at(sentence, at):
            between = sentence.tokens[found.after : stop]
            is_near = found.after <= stop <= found.after + reach
            return found if is_near and all(token.kind == "word" for token in between) else None
    return None


def _after_subject(sentence: Sentence, index: int) -> Amount | None:
    """Read "the default size of the pool is 5"."""
    for at in range(index + 2, min(index + _LONGEST_SUBJECT + 3, len(sentence.tokens))):
        if sentence.tokens[at - 1].kind not in ("word", "name"):
            break
        if sentence.word(at) in ("is", "of", ":", "=", "(") and (found := amount_at(sentence, at + 1)):
            return found
    return None


def _default(sentence: Sentence, index: int) -> _Stated | None:
    if sentence.word(index - 1) in ("non", "no"):
        return None
    if sentence.word(index - 1) == "by":
        found = _ending_at(sentence, index - 1, 4)
        return _Stated("default", found, found.at) if found else None
    is_label = sentence.word(index - 1) == "(" and sentence.word(index + 1) == ")"
    found = None if is_label else _after_links(sentence, index + 1, _words("default links"))
    if found := found or (_after_subject(sentence, index) if sentence.word(index) == "default" else None):
        return _Stated("default", found, index)
    found = _ending_at(sentence, index - is_label, 0)
    return _Stated("default", found, found.at) if found else None


def _phrase_at(sentence: Sentence, index: int, section: str) -> int:
    """Return the token after the phrase of that section which starts here, or 0."""
    ends = (index + length for length in (1, 2, 3))
    return next((end for end in ends if " ".join(sentence.words[index:end]) in _words(section)), 0)


def _is_usage(sentence: Sentence, index: int) -> bool:
    """Read `limit=20` in a call, `DEBUG=1 make`, "set `DEPTH = 3`" and `{ timeout: 5 }`."""
    is_joined = sentence.word(index + 1) == "=" and not sentence.tokens[index + 1].spaced
    is_advised = sentence.word(index + 1) == "=" and sentence.word(index - 1) in ("set", "setting", "use")
    return is_joined or is_advised or sentence.word(index - 1) == "{"


def _limit(sentence: Sentence, index: int) -> _Stated | None:
    if end := _phrase_at(sentence, index, "unset"):
        found = _after_links(sentence, end, _words("default links"))
        return _Stated("default", found, index) if found else None
    role: Role = (
        "default" if "by default" in " ".join(sentence.words[i] for i in sentence.clause(index)) else "limit"
    )
    is_noun = sentence.word(index) in _words("limits")
    if _is_usage(sentence, index):
        return None
    end = index + 1 if is_noun else _phrase_at(sentence, index, "ceilings")
    found = _after_links(sentence, end, _words("limit links")) if end else None
    if found := found or (_after_subject(sentence, index) if is_noun else None):
        return _Stated(role, found, index)
    found = _ending_at(sentence, index, 2) if is_noun else None
    return _Stated(role, found, found.at) if found and (found.unit or found.after == index) else None


def _mentioned(sentence: Sentence, index: int) -> _Stated | None:
    """Read "by default it keeps the 100 newest"."""
    for at in range(index + 1, min(index + _LONGEST_SUBJECT, len(sentence.tokens))):
        token = sentence.tokens[at]
        if token.word[0].isdigit():
            is_own = (token.spaced or sentence.word(at - 1) == "(") and not _is_usage(sentence, at - 2)
            found = (
                amount_at(sentence, at) if is_own and sentence.word(at - 1) not in ("from", "than") else None
            )
            return _Stated("mention", found, index) if found else None
        if token.kind == "mark" and token.word not in ",:(=":
            break
    return None


def _named(sentence: Sentence, index: int) -> _Stated | None:
    """Read "`MAX_DEPTH` (50)", and "# depth = 50" in a sample configuration."""
    token, passage = sentence.tokens[index], sentence.passage
    is_sample = passage.kind == "comment" and _CONFIGURATION.search(sentence.source.path)
    if is_sample or passage.kind == "snippet":
        found = amount_at(sentence, index + 2) if sentence.word(index + 1) in ("=", ":") else None
        line = sentence.source.text[max(0, token.start - 80) : token.start].rpartition("\n")[2]
        return _Stated("shown", found, index) if found and line.strip() in ("#", ";", "//") else None
    if passage.kind == "comment" or not (is_setting_name(token) and len(parts_of(token.text)) > 1):
        return None
    # "`retry_limit = 0` turns it off" shows a value that is possible. A constant has only one.
    is_said = sentence.word(index + 1) == "is" or sentence.says(_words("stating"), max(0, index - 4), index)
    if not (is_said or _CONSTANT.fullmatch(token.text)):
        return None
    found = _after_links(sentence, index + 1, _words("name links"))
    return (
        _Stated("stated", found, index)
        if found and found.at > index + 1 and not _is_usage(sentence, index)
        else None
    )


def _unit(sentence: Sentence, amount: Amount, subject: str) -> str:
    """A bare number is in the unit of its setting's name, or else the one that its entry speaks of."""
    if unit := amount.unit or unit_in(subject):
        return unit
    passage = sentence.passage
    texts = (sentence.statement.text, sentence.before, *passage.row, *passage.header[passage.column :][:1])
    said = {
        unit_of(word)
        for text in texts
        for word in _UNIT_SAID.findall(text)
        if len(word) > 1 and word != "min"
    }
    return said.pop() if len(said := said - {"", "ratio"}) == 1 else ""


def _plain_words(sentence: Sentence, stated: _Stated) -> str:
    """Return the words that lead up to the value, and those after it as far as the next mark."""
    tokens, after = sentence.tokens, stated.amount.after
    earlier = [at for at in range(stated.first) if tokens[at].word[0].isdigit()]
    start = max(stated.first - _WORDS_BEFORE, earlier[-1] + 1 if earlier else 0)
    stop = next((at for at in range(after, len(tokens)) if tokens[at].kind == "mark"), len(tokens))
    said = [
        token.text
        for token in tokens[start : min(stop, after + _WORDS_AFTER)]
        if token.kind in ("word", "name")
    ]
    if stated.first < 2:
        titles = [heading.text for heading in sentence.passage.headings[-1:]]
        said += sentence.before.split()[-2 * _WORDS_BEFORE :] or titles
    return " ".join((*sentence.passage.row[: min(1, sentence.passage.column)], *said))[:300]


def _common(sentence: Sentence, stated: _Stated) -> Common:
    amount, passage = stated.amount, sentence.passage
    start = sentence.tokens[amount.at].start
    key = amount.at - (sentence.word(amount.at - 1) == '"')  # a string is no quotation
    common = sentence.common(key, start, start + len(amount.written), form="rule")
    if stated.role == "default" and sentence.word(stated.first - 1) in ("(", "[", ",") and not common["date"]:
        # In "how many are used to read (default 4)", the description does not put the default in the past.
        first, end = (sentence.tokens[stated.first].start, sentence.tokens[amount.after - 1].end)
        aside = Sentence(sentence.source, passage, first - passage.start, end - passage.start)
        common["stance"], common["date"] = aside.when(0, "rule")
    return common


def _claim(sentence: Sentence, stated: _Stated) -> ValueClaim:
    amount = stated.amount
    names = list(dict.fromkeys(filter(None, subjects(sentence, stated.first, amount.at))))
    # The limit in a setting's entry is another number than that setting's.
    subject = names[0] if names and stated.role not in ("limit", "mention") else ""
    after = amount.after + (sentence.word(amount.after) in ("(", ","))
    is_conditional = sentence.word(after) in _words("conditions") and not _phrase_at(sentence, after, "unset")
    return ValueClaim(
        **_common(sentence, stated),
        role=stated.role,
        written=amount.written,
        value=amount.value,
        unit=_unit(sentence, amount, subject),
        subject=subject,
        names=tuple(name for name in dict.fromkeys((*names, *names_near(sentence))) if name != subject)[
            :_MOST_NAMES
        ],
        words=_plain_words(sentence, stated),
        wording=wording(sentence, amount.at),
        qualified=is_conditional,
    )


def _column_role(title: str) -> Role | None:
    said = " ".join(parts_of(re.sub(r"\(.*", "", title)))
    return (
        "default"
        if said in _words("default columns")
        else "stated"
        if said in _words("value columns")
        else None
    )


def _cell(cell: Sentence, role: Role) -> Iterator[ValueClaim]:
    found = _after_links(cell, 0, frozenset("-~"))
    if found and (found.after == len(cell.tokens) or found.unit or cell.word(found.after) in "(\"'"):
        yield _claim(cell, _Stated(role, found, found.at))


def _column(header: Sentence) -> Iterator[ValueClaim]:
    role = _column_role(header.passage.row[header.passage.column])
    if role and header.passage.column:
        for cell in cells_below(header):
            yield from _cell(cell, role)


def _restated(sentence: Sentence, amount: Amount) -> Amount | None:
    """Read the second amount of "7200 (2 hours)"."""
    found = amount_at(sentence, amount.after + 1) if sentence.word(amount.after) in ("(", "=") else None
    is_whole = found and found.unit and sentence.word(found.after) in (")", ".", ",", "")
    # One that is rounded is no statement of the value.
    return (
        found
        if found
        and is_whole
        and any(math.isclose(amount.value * each, found.value) for each in factors(amount.unit, found.unit))
        else None
    )


def _attempts(sentence: Sentence) -> Iterator[_Stated | None]:
    """Try each way of stating a value, at the words with which it can begin."""
    words = list(enumerate(sentence.words))
    yield from (_default(sentence, at) for at, word in words if word in _DEFAULT)
    if sentence.passage.kind != "comment":
        firsts = _words("limits") | first_words(_words("unset")) | first_words(_words("ceilings"))
        yield from (_limit(sentence, at) for at, word in words if word in firsts)
    yield from (_named(sentence, at) for at, _ in words)
    if found := shown.in_entry(sentence):
        yield _Stated("shown", found, found.at)
    if sentence.passage.kind != "comment":
        yield from (
            _mentioned(sentence, at) for at, word in words if word in _DEFAULT or word in _words("limits")
        )


def recognise(sentence: Sentence) -> Iterator[ValueClaim]:
    passage = sentence.passage
    if is_header(passage) and passage.row:
        yield from _column(sentence)
    for line in shown.declared_defaults(sentence):
        if found := shown.last_assigned(line):
            yield _claim(line, _Stated("shown", found, found.at - 2))
    if not any(token.kind == "number" or _DIGIT.search(token.word) for token in sentence.tokens):
        return
    if role := _column_role("".join(passage.header[passage.column :][:1])):
        # Its header has read it. A share under "Value" may be a measurement as well.
        sentence.taken.update(range(2) if role == "default" or "%" not in sentence.words else ())
    elif passage.column == 1 and _column_role(passage.row[0]) == "default":  # a table of one setting
        yield from _cell(sentence, "default")
        sentence.taken.update(range(2))
    if passage.kind != "comment":
        yield from versions.recognise(sentence)
    read: set[int] = set()
    for stated in filter(None, _attempts(sentence)):
        is_denied = sentence.word(stated.first - 1) != "(" and sentence.is_negated(stated.first, 3)
        if stated.amount.at not in sentence.taken | read and not is_denied:
            read.add(stated.amount.at)
            # "Up to 17 tools" may be a count as well.
            if stated.role not in ("limit", "mention") or stated.amount.unit:
                sentence.taken.add(stated.amount.at)
            yield _claim(sentence, stated)
            if restated := _restated(sentence, stated.amount):
                sentence.taken.add(restated.at)
                yield _claim(sentence, stated._replace(amount=restated))
