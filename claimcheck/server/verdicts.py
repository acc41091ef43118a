"""What `check` says of one open file, as diagnostics, as hover text and as places to go to."""

import os
import re
from collections.abc import Iterable, Iterator

from lsprotocol import types
from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from claimcheck.errors import Unreadable
from claimcheck.model.assessment import Assessment, Finding
from claimcheck.model.document import AnyClaim
from claimcheck.model.source import HERE, Evidence
from claimcheck.output.terminal import evidence_line
from claimcheck.pipeline.assess import assess
from claimcheck.pipeline.check import Request, check
from claimcheck.reader.documents import document, documents
from claimcheck.server.positions import Positions
from claimcheck.tree.base import Tree

SOURCE = "claimcheck"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}
_MOST_EVIDENCE = 8
# A claim's place is only its number or key phrase. The cursor may be on a word near it, in the same sentence.
_NEARBY = re.compile(r"(?:[^\r\n.!?|]|\.(?=\w)){0,40}")


def trouble(message: str, line: int = 1, level: str = "error") -> types.Diagnostic:
    """Say why a file was not checked."""
    whole_line = types.Range(types.Position(line - 1, 0), types.Position(line, 0))
    return types.Diagnostic(whole_line, message, _SEVERITIES[level], source=SOURCE)


class CheckedFile:
    def __init__(self, tree: Tree, file: str, text: str, codec: PositionCodec) -> None:
        self.tree = tree
        self.codec = codec
        self.path = tree.repository.relative(file)
        self.positions = Positions(text, codec)
        self.is_read = self.path in documents(tree, (self.path,))
        outcome = check(tree, Request(paths=(file,))) if tree.exists(self.path) else None
        self.judged = outcome.claims if outcome else ()
        self.findings = outcome.findings if outcome else ()
        self._skipped = outcome.skipped if outcome and self.is_read else ()

    def diagnostics(self) -> list[types.Diagnostic]:
        unread = (trouble(f"not checked: {one.reason}", level=one.level) for one in self._skipped)
        return [*map(self.diagnostic, self.findings), *unread]

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(location, each.note)
            for each in finding.evidence[:_MOST_EVIDENCE]
            if (location := self._location(each))
        ]
        return types.Diagnostic(
            self.positions.range(*self.positions.span(finding.place)),
            finding.message,
            _SEVERITIES[finding.severity],
            code=finding.rule,
            source=SOURCE,
            related_information=related or None,
        )

    def claims_at(self, offset: int) -> list[Assessment]:
        """Return the verdicts on the nearest claim. One that `check` passes over is audited."""
        places = {one.place for one in self.judged}
        passed = [each for each in self.read_claims() if each.place not in places]
        spans = ((place.start, place.end) for place in (*places, *(each.place for each in passed)))
        nearest = self._nearest(offset, spans)
        found = [one for one in self.judged if (one.place.start, one.place.end) == nearest]
        others = (each for each in passed if (each.place.start, each.place.end) == nearest)
        return found or [one for each in others if (one := assess(self.tree, each, auditing=True))]

    def read_claims(self) -> tuple[AnyClaim, ...]:
        try:
            return document(self.tree, self.path).claims if self.is_read else ()
        except Unreadable:
            return ()

    def _nearest(self, offset: int, spans: Iterable[tuple[int, int]]) -> tuple[int, int] | None:
        def gap(span: tuple[int, int]) -> str:
            return self.positions.text[offset : span[0]] or self.positions.text[span[1] : offset]

        near = (span for span in spans if _NEARBY.fullmatch(gap(span)))
        return min(near, key=lambda span: (len(gap(span)), span[1] - span[0], span), default=None)

    def findings_within(self, start: int, end: int) -> list[Finding]:
        spans = ((finding, self.positions.span(finding.place)) for finding in self.findings)
        return [finding for finding, (first, last) in spans if first <= end and start <= last]

    def hover(self, offset: int) -> types.Hover | None:
        claims = self.claims_at(offset)
        others = [] if claims else self.findings_within(offset, offset)
        if not (claims or others):
            return None
        blocks = [*map(self._about_claim, claims), *map(_about_finding, others)]
        # As Markdown, the repository's own words could make the editor load an image.
        text = _quoted("\n\n".join(map("\n".join, blocks)))
        content = types.MarkupContent(types.MarkupKind.PlainText, text)
        return types.Hover(content, self.positions.range(*self.positions.span((claims or others)[0].place)))

    def _about_claim(self, claim: Assessment) -> Iterator[str]:
        yield f"{claim.verdict} {claim.kind}: {claim.reason}"
        yield from _evidence(claim.evidence)
        yield from (f"not shown: {each}" for each in claim.limits)
        if claim.verdict == "unverified":
            yield from (f"perhaps {each.actual}: {each.note}" for each in claim.candidates)
        shown = (each for each in self.findings if each.place == claim.place and each.advice)
        yield from (f"help: {each.advice}" for each in shown)

    def evidence(self, offset: int) -> list[types.Location]:
        found = (
            each
            for one in self.claims_at(offset) or self.findings_within(offset, offset)
            for each in one.evidence
        )
        line = self.positions.text.count("\n", 0, offset) + 1
        elsewhere = {
            (each.path, each.line): each for each in found if (each.path, each.line) != (self.path, line)
        }
        return list(filter(None, map(self._location, elsewhere.values())))

    def _location(self, evidence: Evidence) -> types.Location | None:
        """An editor cannot open a folder, so its first file stands for it."""
        tree, path = self.tree, evidence.path
        if path and not tree.exists(path):
            path = next(iter(tree.under(path.rstrip("/"))), path)
        file = os.path.join(tree.root if path.startswith(HERE) else tree.source.root, path.removeprefix(HERE))
        is_known = tree.exists(path) or any(path == each.name for each in tree.results)
        uri = from_fs_path(file) if is_known and os.path.isfile(file) else None
        start = types.Position((evidence.line or 1) - 1, 0)
        return types.Location(uri, types.Range(start, start)) if uri else None


def _quoted(text: str) -> str:
    """Helix shows even plain text as Markdown, which would swallow the stars of a glob."""
    pieces = re.split(r"(`[^`\n]*`|[;:,]?\s)", text)
    return "".join(f"`{one}`" if "`" not in one and ("*" in one or "__" in one) else one for one in pieces)


def _evidence(evidence: tuple[Evidence, ...]) -> Iterator[str]:
    return (f"evidence: {evidence_line(each).removeprefix(HERE)}" for each in evidence[:_MOST_EVIDENCE])


def _about_finding(finding: Finding) -> Iterator[str]:
    yield f"{finding.rule}: {finding.message}"
    yield from _evidence(finding.evidence)
    if finding.advice:
        yield f"help: {finding.advice}"
