"""Recognising that a check is said to fail on something, be a CTest, run in CI or block a merge."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from claimcheck.kinds.gate.claim import GateClaim, Name, Phrase, Predicate, Terms
from claimcheck.kinds.gate.reading import ctest, events, mentions
from claimcheck.kinds.gate.reading.ci import of_ci
from claimcheck.kinds.gate.reading.found import Reading
from claimcheck.kinds.gate.reading.lists import is_pointer, of_layout, spelled_out
from claimcheck.kinds.gate.reading.phrases import names_between, opening, words, written
from claimcheck.kinds.gate.reading.units import is_workflow, units_of
from claimcheck.model.claim import Genre
from claimcheck.model.passage import FILLER
from claimcheck.reader.prefilter import Span, search
from claimcheck.reader.sentence import MAX_SENTENCE, Sentence, sentence_spans
from claimcheck.reader.words import GAP, cue

Recogniser = Callable[[Sentence, int], Iterator[Reading]]

_SHORT_OPENING = 6  # tokens, which say too little for a pronoun to stand for
_CI = r"(?-i:\bCI)"
_CHANGE = rf"(?:PRs?|(?:pull|merge){GAP}requests?|push(?:es)?|commit is)"
_EVERY = rf"\b(?:every|each|all|on|per)(?:{GAP}|-){_CHANGE}\b"
_IN_WORKFLOW = r"#.*\b(?:runs|gates|fails|blocks|UTC|every|nightly|daily|weekly|monthly|\w+days?)\b"
_TIMED = r"\bruns? (?:only )?(?:nightly|daily|weekly|monthly|hourly|every (?:\w*day|night|week))"


def _of_ci(genre: Genre) -> tuple[str, ...]:
    gate = rf"{_CI}{GAP}(?:gate|failure|guard|ratchet)\b|\b(?:fail|break|gate)s?{GAP}{_CI}\b"
    placed = rf"\b(?:runs?|enforced|wired|blocking){GAP}(?:in|by|into){GAP}{_CI}\b"
    nightly = rf"\bnightly{GAP}{cue(words('nightly things'))}"
    if genre == "code":
        return gate, placed, nightly, rf'[#"/*] ?{_CI} check\b'
    if genre != "manual":
        return (gate, placed) if genre == "plan" else ()
    return (
        rf"{_CI}\b|github actions?\b|continuous integration|\.github/workflows/|[`*] (?:job|workflow)\b",
        rf"(?:\bworkflows?|\bjob|\.ya?ml`)\)?{GAP}"
        r"(?:runs?|execut|invok|calls|enforc|gates|blocks|checks|fails|will|does|is|has to)",
        rf"\b(?:block|gate)s?{GAP}(?:the |a |every |all )?(?:merg|PRs?\b|pull{GAP}request)",
        r"merged?.(?:gate|block|unless|until)|required (?:status )?check",
        r"(?:are|is) (?:gated|blocked) (?:on|by|unless|until|if|when)|\bPR checks|\.ya?ml` (?:\(|[a-z]+s\b)",
        r"(?:ubuntu|macos|windows)-latest|\bhook (?:runs|enforces|checks)",
        r"\| *\**(?:triggers?|schedule|runs on)\** *\|",
        _EVERY,
        _TIMED,
        nightly,
    )


def _of_runners(genre: Genre) -> tuple[str, ...]:
    if genre == "code":
        return (
            rf"\b(?:script|runner|this){GAP}is{GAP}(?:not{GAP})?(?:registered|an?{GAP}ctest)",
            r"(?:fails|non-zero) (?:on|if|when) (?:any|a) (?:mismatch|scene|pixel)",
            "always exits 0|not a (?:pass/fail )?gate",
        )
    if genre != "manual":
        return ()
    upon = "on|upon|when|whenever|if|unless|without|even|despite|as soon"
    failing = rf"{cue(words('failing') - {'failed', 'gate'})}"
    failing += r"|(?:exits|status|code) [0-9]|passes|(?:not|to) pass|stays green"
    return (
        rf"\b(?:an?|no|real|registered|with|under|to|into|as the|of the){GAP}`?ctest\b",
        r"ctest`? (?:runs|executes)|cmake registers",
        r"\b(?:a|hard|real|/fail|regression|visual) gate\b",
        r"always exits|never fails?|cannot (?:fail|pass)|will fail|hard failure|as a failure|fails the build",
        rf"(?:{failing}){GAP}(?:only |loudly |(?:exit )?(?:status|code) |the build )?(?:{upon})\b",
        r"(?:mismatch(?:es)?|differences?|pixels?|differs,|reference) "
        r"(?:fails?|makes|causes|is an? (?:fail|error)|do(?:es)? not|never)",
        r"(?:catches|ignores|against) (?:any )?pixel|engagement (?:marker|check)|\bengaged\b",
        r"(?:requires|for) (?:an?|the) (?:\w+ )?marker|(?:without|no) (?:a |its )?reference",
        r"(?:enforced|guarded|gated|checked|verified) by [`\[]*(?:jest|vitest|[\w.-]+/)",
    )


def cues(genre: Genre) -> Iterable[str]:
    """Words and pairs of words only: a gap of some length between them makes the search many times slower."""
    return *_of_ci(genre), *_of_runners(genre)


def comments(path: str, data: bytes) -> list[Span]:
    """Any comment in a workflow may be about CI, without saying so."""
    return search(path, (_IN_WORKFLOW,), data) if is_workflow(path) else []


def _by_first_word(starts: dict[Recogniser, Iterable[str]]) -> dict[str, list[Recogniser]]:
    found: dict[str, list[Recogniser]] = {}
    for recogniser, entries in starts.items():
        for word in {entry.partition(" ")[0] for entry in entries}:
            found.setdefault(word, []).append(recogniser)
    return found


@cache
def _families() -> list[tuple[frozenset[str], dict[str, list[Recogniser]]]]:
    """Return the words of which a sentence must have one, and each recogniser under those that start it."""
    of_nouns: dict[Recogniser, Iterable[str]] = {
        mentions.a_gate: words("gate nouns", "check nouns", "failure nouns"),
        mentions.merges_wait: words("merging", "held"),
        mentions.enforced_by: words("upheld"),
        mentions.the_nightly: ["nightly"],
        mentions.no_such_ci: ["no"],
        mentions.a_hook: ["hook"],
        ctest.is_ctest: words("ctest"),
        ctest.registers: ["registers"],
        ctest.is_gate: ["gate"],
        ctest.fails_build: ["fails"],
    }
    of_events: dict[Recogniser, Iterable[str]] = {
        events.fails_when: words("failing", "passing", "exiting"),
        events.catches: words("catching", "ignoring", "demanding"),
        events.treats: ["treats"],
        events.event_fails: words("causing", "bringing down"),
        events.skips: ["skips", "skipped", "skip"],
    }
    nouns = _by_first_word(of_nouns)
    return [
        (words("event signs", "differing", "crashes"), _by_first_word(of_events)),
        (frozenset(nouns), nouns),
    ]


def _may_be_of_ci(sentence: Sentence) -> bool:
    if sentence.passage.kind == "heading":  # which names a topic, such as a problem
        return False
    if sentence.source.genre in ("code", "plan"):
        return "ci" in sentence.words or is_workflow(sentence.source.path)
    parts = (part for word in sentence.words for part in word.replace("/", "-").replace(".", "-").split("-"))
    return not words("ci signs").isdisjoint(parts)


def _readings(sentence: Sentence) -> list[Reading]:
    units = units_of(sentence) if _may_be_of_ci(sentence) else []
    found: list[Reading] = []
    if units:
        found += mentions.mirrors(sentence) or mentions.beside_cron(sentence, units) or of_ci(sentence, units)
    for signs, recognisers in _families():
        for index, word in enumerate(() if signs.isdisjoint(sentence.words) else sentence.words):
            for recogniser in recognisers.get(word, ()):
                found += recogniser(sentence, index)
    is_read = any(each.says in ("runs", "blocks", "mirrors") for each in found)
    return found if is_read or not units else [*mentions.in_passing(sentence, units), *found]


def _earlier(sentence: Sentence) -> Sentence:
    passage = sentence.passage
    stop = sentence.tokens[0].start - passage.start
    first = max(0, stop - MAX_SENTENCE)
    spans = [(first + a, first + b) for a, b in sentence_spans(passage.text[first:stop])]
    spans = [(a, b) for a, b in spans if passage.text[a:b].strip(f"{FILLER} `")]
    return Sentence(sentence.source, passage, *(spans[-1] if spans else (stop, len(passage.text))))


def _antecedent(sentence: Sentence, about: Phrase) -> Phrase:
    """A sentence without a subject is about the one before it, its row, or the command that it annotates."""
    passage = sentence.passage
    if not about.refers or about.names or (about.text and not is_pointer(about.text)):
        return about
    if sentence.before.strip(f"{FILLER} "):
        earlier = _earlier(sentence)
        found = opening(earlier, len(earlier.tokens))
        is_plural = not words("plural pronouns").isdisjoint(about.text.lower().split())
        commands = tuple(name for name in names_between(earlier, 0, len(earlier.tokens)) if " " in name.text)
        if is_plural and len(commands) > 1:  # "Run `make a` and `make b`. CI runs both."
            return Phrase(about.text, commands, refers=True)
        return found if found.names else about
    beside = passage.beside if passage.kind in ("snippet", "diagram") else ""
    label = beside or (passage.row[0] if passage.header and passage.column else "")
    return (
        Phrase(label, (Name(label),), refers=True)
        if (label := label.strip("` ")) and "`" not in label
        else about
    )


def _before(sentence: Sentence, reading: Reading) -> str:
    """Return the words from which "CI enforces this" or "CI fails if it drifts" takes its meaning."""
    about, passage, own = reading.about, sentence.passage, sentence.statement.text
    if not about.refers and reading.says != "blocks" and (about.names or len(about.described) != 1):
        return ""
    is_own = about.described and reading.says == "runs" and not is_pointer(about.text.partition(" ")[0])
    if is_own or reading.key.start > _SHORT_OPENING:
        return own
    earlier = _earlier(sentence).statement.text if sentence.before.strip(f"{FILLER} ") else ""
    title = "".join(heading.text for heading in passage.headings[-1:])
    return f"{own} {earlier or passage.beside or ' '.join(passage.row) or passage.label or title}"


def _claim(sentence: Sentence, reading: Reading) -> GateClaim:
    key = reading.key
    return GateClaim(
        **sentence.common(key.start, end=sentence.tokens[key.stop - 1].end, form="rule"),
        phrase=written(sentence, key.start, key.stop),
        says=reading.says,
        about=reading.about
        if reading.about.before
        else replace(_antecedent(sentence, reading.about), before=_before(sentence, reading)),
        negated=reading.negated,
        event=reading.event,
        strict=reading.strict,
        host=reading.host,
        terms=reading.terms,
    )


def _is_said(reading: Reading, earlier: list[Reading]) -> bool:
    """Whether another way of reading the sentence has already made this claim, or a stronger one."""
    said = reading.says, reading.event, reading.negated
    return any(
        (reading.about.names == other.about.names != () or reading.key.stop == other.key.stop)
        and (reading.says == "exists" or said == (other.says, other.event, other.negated))
        and reading.terms in (other.terms, Terms())
        and reading.about.described in (other.about.described, ())
        and (
            not reading.about.names
            or reading.about.refers
            or reading.about.names == other.about.names
            or reading.says != "runs"
        )
        for other in earlier
    )


def recognise(sentence: Sentence) -> Iterator[GateClaim]:
    if sentence.passage.kind in ("output", "badge") or not sentence.words:
        return
    yield from of_layout(sentence)
    earlier: list[Reading] = []
    spelled: set[Predicate] = set()
    for reading in _readings(sentence):
        if _is_said(reading, earlier):
            continue
        earlier.append(reading)
        claim = _claim(sentence, reading)
        if not (items := spelled_out(sentence, claim)):
            yield claim
        elif claim.says not in spelled:
            spelled.add(claim.says)
            yield from items
