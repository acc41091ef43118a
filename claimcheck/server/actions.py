"""The quick fixes: re-pin, pin, date and ignore."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from lsprotocol import types
from pygls.uris import from_fs_path

from claimcheck.errors import ClaimcheckError
from claimcheck.model.assessment import Assessment, Finding, Fix
from claimcheck.model.source import HERE, Place
from claimcheck.pipeline.dating import dating
from claimcheck.pipeline.pin import pinned
from claimcheck.prose.annotating import comment_for
from claimcheck.server.positions import Positions
from claimcheck.server.verdicts import CheckedFile
from claimcheck.tree.repository import CONFIG_NAME

_REASON = "say why here"
_MOST = 5  # claims in a selection; each costs a few readings of the document


class QuickFixes:
    def __init__(self, checked: CheckedFile, uris: dict[str, str], can_create: bool) -> None:
        """`uris` are the editor's own names for the open files, which may lead through links."""
        self._checked = checked
        self._tree = checked.tree
        self._uris = uris
        self._can_create = can_create

    def within(self, start: int, end: int) -> Iterator[types.CodeAction]:
        claims = self._checked.claims_at(start) or [
            one for one in self._checked.judged if start <= one.place.start < end
        ]
        findings = self._checked.findings_within(start, end) or [
            each for each in self._checked.findings if any(each.place == one.place for one in claims)
        ]
        for finding in findings[:_MOST]:
            own = self._checked.claims_at(finding.place.start) if finding.place.end else []
            for action in self._for_finding(finding, own):
                action.diagnostics = [self._checked.diagnostic(finding)]
                yield action
        for claim in () if findings else claims[:_MOST]:
            yield from self._pins(claim)

    def _for_finding(self, finding: Finding, claims: Sequence[Assessment]) -> Iterator[types.CodeAction]:
        if finding.fixes:
            action = self._action(f"Re-pin: write {finding.fixes[0].new.strip()}", finding.fixes)
            action.is_preferred = True
            yield action
        if finding.floor_fixes:
            title = f"Re-pin as a lower bound: write {finding.floor_fixes[0].new.strip()}"
            yield self._action(title, finding.floor_fixes)
        read = {each.place for each in self._checked.read_claims()}
        for claim in [each for each in claims if each.place in read][:1]:
            yield from self._pins(claim)
            if dated := dating(self._tree, claim):
                yield self._action(f"Date it: write {dated.new.strip()}", [dated])
            else:
                yield from self._comment(
                    "Date it: mark this section as history from here", finding, "historical"
                )
        yield from self._comment(
            f"Ignore {finding.rule} here", finding, f"ignore {finding.rule} -- {_REASON}"
        )

    def _pins(self, claim: Assessment) -> Iterator[types.CodeAction]:
        for number, candidate in enumerate(claim.candidates, start=1):
            try:
                text, _ = pinned(self._tree, claim, number)
            except ClaimcheckError:
                continue
            path = self._tree.own(CONFIG_NAME)
            fixes = _difference(path, self._text(path), text)
            yield self._action(f"Pin to {candidate.note} ({candidate.actual})", fixes)

    def _comment(self, title: str, finding: Finding, request: str) -> Iterator[types.CodeAction]:
        checked = self._checked
        start, _ = checked.positions.span(finding.place)
        if checked.is_read and (found := comment_for(checked.path, checked.positions.text, start, request)):
            yield self._action(title, [Fix(Place(checked.path, start=found[0]), "", found[1])])

    def _text(self, path: str) -> str:
        return self._tree.text(path) if self._tree.exists(path) else ""

    def _action(self, title: str, fixes: Sequence[Fix]) -> types.CodeAction:
        changes: defaultdict[str, list[types.TextEdit]] = defaultdict(list)
        created = []
        for fix in fixes:
            path, start = fix.place.path, fix.place.start
            file = os.path.join(self._tree.root, path.removeprefix(HERE))
            uri = self._uris.get(file) or from_fs_path(file) or ""
            is_own = path == self._checked.path
            positions = (
                self._checked.positions if is_own else Positions(self._text(path), self._checked.codec)
            )
            changes[uri].append(types.TextEdit(positions.range(start, start + len(fix.old)), fix.new))
            if self._can_create and not self._tree.exists(path):
                created.append(types.CreateFile(uri))
        edit = types.WorkspaceEdit(changes=dict(changes))
        if created:
            versionless = types.OptionalVersionedTextDocumentIdentifier
            edits = (types.TextDocumentEdit(versionless(uri), each) for uri, each in changes.items())
            edit = types.WorkspaceEdit(document_changes=[*created, *edits])
        return types.CodeAction(title, types.CodeActionKind.QuickFix, edit=edit)


def _difference(path: str, old: str, new: str) -> list[Fix]:
    """Replace only the lines that differ, so that the editor's marks and folds stay."""
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    return [
        Fix(
            Place(path, start=sum(map(len, before[:first]))),
            "".join(before[first:last]),
            "".join(after[start:end]),
        )
        for change, first, last, start, end in SequenceMatcher(None, before, after).get_opcodes()
        if change != "equal"
    ]
