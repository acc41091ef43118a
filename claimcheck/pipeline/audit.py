"""`audit`: the verdict on each claim of a sentence, and the strongest wording that the evidence supports."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from claimcheck import prose
from claimcheck.errors import ClaimcheckError, Unreadable
from claimcheck.evidence.runs import given
from claimcheck.kinds.result.claim import RunClaim, ScopeClaim
from claimcheck.kinds.result.judgement import WORST_FIRST
from claimcheck.kinds.score.claim import ScoreClaim
from claimcheck.linking.subjects import index
from claimcheck.model.assessment import Assessment, Verdict, assessed
from claimcheck.model.audit import Audit
from claimcheck.model.claim import Claim
from claimcheck.pipeline.assess import assess
from claimcheck.pipeline.pointing import assess_said
from claimcheck.pipeline.rivals import settled
from claimcheck.pipeline.unchecked import unchecked
from claimcheck.pipeline.wording import drafts
from claimcheck.reader.dates import find_date
from claimcheck.reader.defined import text_as_read
from claimcheck.reader.documents import document
from claimcheck.reader.read import read_sentence
from claimcheck.reader.sentence import sentence_spans
from claimcheck.surveys.facts.gather import gather, stated_in
from claimcheck.tree.base import Tree
from claimcheck.tree.repository import Repository

MAX_CHARACTERS = 20_000

_PLACE = re.compile(r"([^\n]{1,1000}?):([0-9]{1,9})(?::[0-9]{1,9})?")
_QUOTED = re.compile(r'["“]([^"“”]*)["”]')


def _place(tree: Tree, what: str) -> tuple[str, int] | None:
    found = _PLACE.fullmatch(what)
    if not found or ("/" not in found[1] and "." not in found[1] and " " in found[1]):
        return None
    is_prose = " " in found[1]
    if is_prose and (found[1].startswith(("/", "..")) or not tree.exists(tree.repository.relative(found[1]))):
        return None
    return tree.repository.relative(found[1]), int(found[2])


def _sentences_on(path: str, text: str, line: range) -> Iterator[range]:
    for passage in prose.passages(path, text, line):
        for start, end in sentence_spans(passage.text):
            first, last = max(start, line.start - passage.start), min(end, line.stop - passage.start)
            if first < last and any(map(str.isalnum, passage.text[first:last])):
                yield range(passage.start + start, passage.start + end)


def _on_line(tree: Tree, path: str, number: int) -> tuple[str, list[Claim]]:
    """Return the sentences that touch a line, and their claims."""
    if tree.exists(path) and not prose.readable(path):
        raise Unreadable(path, "it is not a kind of file whose text is read")
    text = text_as_read(tree, path)
    lines = text.removesuffix("\n").split("\n")
    if not 1 <= number <= len(lines):
        raise ClaimcheckError(f"{path}:{number}: the file has lines 1 to {len(lines)}")
    start = sum(len(line) + 1 for line in lines[: number - 1])
    spans = list(_sentences_on(path, text, range(start, start + len(lines[number - 1]))))
    claims = document(tree, path, thorough=True).claims
    found: list[Claim] = [claim for claim in claims if any(claim.place.start in span for span in spans)]
    sentences = dict.fromkeys(one.statement.text for one in found if one.statement.passage != "cell")
    return " ".join(sentences) or lines[number - 1].strip(), found


def claims_of(tree: Tree, what: str) -> tuple[str, list[Claim]]:
    """`what` is a sentence or PATH:LINE."""
    text = what.encode(errors="replace").decode().replace("\0", " ").strip().removeprefix("\ufeff")
    if not text:
        raise ClaimcheckError("there is nothing to audit: give a sentence, or PATH:LINE")
    if len(text) > MAX_CHARACTERS:
        raise ClaimcheckError(
            f"audit takes up to {MAX_CHARACTERS:,} characters; `check` reads whole documents"
        )
    if place := _place(tree, text):
        return _on_line(tree, *place)
    if quoted := _QUOTED.fullmatch(text):  # the marks of a sentence that was pasted in do not disown it
        text = quoted[1]
    return text, list(read_sentence(text))


def _judge(tree: Tree, claim: Claim) -> Assessment | None:
    found = assess(tree, claim, auditing=True)
    if found is None and not isinstance(claim, ScopeClaim | ScoreClaim):
        return assessed(claim, None, "unverified", "nothing in this repository is evidence for it")
    if found and found.verdict == "historical":
        reason = f"it is {found.reason}, and nothing of that time can check it"
        return replace(found, verdict="unverified", reason=reason)
    return found


def _is_aside(claim: Claim) -> bool:
    """A disclaimer, or the condition in "fails if any scene differs"."""
    return isinstance(claim, RunClaim | ScoreClaim) and claim.stance in ("denied", "planned", "instruction")


def _declared(tree: Tree, what: str, text: str) -> list[Assessment]:
    """Judge what the `says` patterns of facts find on the line, or in a sentence that stands in no file."""
    place = _place(tree, what.strip())
    on_line = (one for one in gather(tree).values if (one.place.path, one.place.line) == place)
    return [assess_said(tree, one, text) for one in (on_line if place else stated_in(tree, text))]


def _judge_all(
    tree: Tree, text: str, claims: Sequence[Claim], declared: Sequence[Assessment] = ()
) -> list[tuple[Claim, Assessment]]:
    """Beside a claim, an aside is no second one; alone, it is shown with the reason."""
    made = [claim for claim in claims if not _is_aside(claim)]
    each = [(claim, found) for claim in made or claims if (found := _judge(tree, claim))]
    owners = {id(found): claim for claim, found in each}
    counts = {found.place: claim for claim, found in each if found.kind == "count"}  # which may be lowered
    kept = (one for one in settled((found for _, found in each), declared) if one not in declared)
    judged = [(owners.get(id(one)) or counts[one.place], one) for one in kept]
    path = claims[0].place.path if claims else ""
    return [*judged, *unchecked(tree, text_as_read(tree, path) if path else text, judged, declared)]


def _worst(assessments: Sequence[Assessment]) -> Verdict:
    return min((one.verdict for one in assessments), key=WORST_FIRST.index, default="unverified")


def _stands(tree: Tree, text: str, *, proven: bool = False) -> bool:
    found = [one for _, one in _judge_all(tree, text, read_sentence(text))]
    is_faulted = any(one.finding or one.verdict in ("stale", "unsupported") for one in found)
    return not is_faulted and not (proven and any(one.verdict != "supported" for one in found))


def _wording(tree: Tree, judged: Sequence[tuple[Claim, Assessment]]) -> str:
    """Audit each draft in turn, so that the wording never draws a finding itself."""
    # A result's wording gives the size, the tolerance and whether CI runs it.
    runs = {claim.statement.text for claim, one in judged if isinstance(claim, RunClaim) and one.subject}
    sentences: list[str] = []
    for claim, assessment in judged:
        is_run = isinstance(claim, RunClaim)
        if claim.statement.text in runs and not is_run:
            continue
        kept = (
            [each for each in draft if each and _stands(tree, each, proven=not is_run)]
            for draft in drafts(tree, claim, assessment)
        )
        sentences += next(filter(None, kept), [])
    wording = ""
    # A date would govern the sentences after it.
    for sentence in sorted(dict.fromkeys(sentences), key=lambda text: find_date(text) is not None):
        if not wording or _stands(tree, f"{wording} {sentence}"):
            wording = f"{wording} {sentence}".strip()
    return wording


def audit(repository: Repository, what: str, *, rerun: bool = False) -> Audit:
    """Judge a sentence or PATH:LINE; with `rerun`, after running and recording the lanes behind it."""
    tree = repository.work()
    given(tree)  # a damaged report is an error, whatever the sentence
    text, claims = claims_of(tree, what)
    records: list[str] = []
    if rerun:
        from claimcheck.pipeline.rerun import rerun_for

        records = rerun_for(tree, claims)
        tree = repository.work()
    declared = _declared(tree, what, text)
    judged = _judge_all(tree, text, claims, declared)
    assessments = (*declared, *(assessment for _, assessment in judged))
    known = (
        ()
        if assessments
        else (*index(tree, "corpus").subjects, *index(tree, "lane", "test", comparing=True).subjects)
    )
    return Audit(
        text=text,
        verdict=_worst(assessments),
        claims=assessments,
        wording=_wording(tree, judged),
        nameable=tuple(f"the {one.kind} {one.name}" for one in known),
        records=tuple(records),
    )
