"""Tests in Go, Rust, JavaScript, Python and C++ that pass when a reference is missing.

Nothing is interpreted. The shape is a branch for a file that is not there, which writes it or leaves, and in
which nothing could be a failure. A branch that some switch also guards is an update mode, and is left alone.
"""

import re
from collections.abc import Iterator
from itertools import islice

from claimcheck.cache.remember import per_file
from claimcheck.errors import Unreadable
from claimcheck.inventory.code import C_SUFFIXES, JS_SUFFIXES, Code, Span, suffix
from claimcheck.inventory.suites.conventions import is_test_source
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

_LANGUAGES = frozenset(("go", "rs", "py", *C_SUFFIXES, *JS_SUFFIXES))
_CUES = (
    b"xist",
    b"ENOENT",
    b"NotFound",
    b"!= nil",
    b"catch",
    b"Err(",
    b"is_",
    b"Ok(",
    b"ifstream",
    b"_or_else",
)
_LINE = 400  # characters of a condition or a statement that are read
_BLOCK = 3_000  # and of a branch, or of what leads up to it
_MOST_BRANCHES = 5_000

_REFERENCE = re.compile(
    r"(?i:golden|expected|baseline|snapshot|reference|\bwant)|\bref(?:_|\b|[A-Z])|[a-z]Ref\b"
)
_BRANCH = re.compile(r"\b(?:if|case|catch|else|Err|unwrap_or_else)\b")
_PRESENT = re.compile(r"(?:[eE]xists(?:Sync)?|is_(?:regular_)?file|is_open|good)\(")
_ABSENT = re.compile(
    rf"(?:!|\bnot )[\w:.&>() -]{{0,120}}?{_PRESENT.pattern}|{_PRESENT.pattern}[^=]{{0,120}}===? false"
    r"|IsNotExist\(|ErrNotExist|ENOENT|NotFound"
)
_READ_FAILED = re.compile(r"\berr != nil|\.is_err\(\)|^\((?:!\w+|\w+ ===? (?:null|undefined))\)$")
_READS = re.compile(r"(?i)read|open|\bstat|load|ifstream|access")
_SWITCH = re.compile(r"(?i)update|bless|regen|record|overwrite|accept|bootstrap|env\b|flag|\b(?:is_?)?ci\b")
_WRITES = re.compile(r"(?i)write|save|create(?!_?dir)|copy|bootstrap|ofstream|rename|= (?:got|actual)\b")
_LEAVES = re.compile(r"\b(?:return(?! got| actual)|continue|GTEST_SKIP|[sS]kip(?:f|Now)?)\b")
_FAILS = re.compile(
    r"(?i:fail|throw|raise|panic|abort|\bexit|bail|reject|\bpush|\bappend|emplace|unreachable|assert(?!\.no))"
    r"|\+\+|\+=|\.(?:Error|Fatal)|EXPECT_|REQUIRE|CHECK|(?<!\.)\bexpect\(|\bErr\(|= ?true\b|\bfalse\b"
    r"|\breturn {1,9}(?!true\b|nil\b(?!,)|Ok\(\(\)\)|0;|got\b|actual\b|\{[^{}]{0,200}: true)[\w!({\[-]"
)
_RETURNS_TEXT = re.compile(r"""\breturn ["'`]""")
# Failing to write the file is not failing for the want of it.
_GUARD = re.compile(r"(?<=\berr != nil) ?\{[^{}]{0,300}\}")
_FURTHER_CONDITION = re.compile(r"\bif\b(?![^{}\n]{0,300}(?:err != nil|xists))")


def _after(code: Code, start: int) -> Span:
    """Return the block or the single statement that begins here."""
    start = code.skip_blank(start)
    if code.text.startswith(":", start):  # Python's blocks, and Go's cases, end where the indent does
        indent = len(re.findall(r"\n([ \t]*)", "\n" + _before(code, start, 0))[0])
        end = re.compile(rf"\n[ \t]{{0,{indent}}}\S").search(code.text, start, start + _BLOCK)
        return start, end.start() if end else len(code.text)
    if code.text.startswith("{", start):
        return start, code.close(start) + 1
    end = re.compile(r"[;\n]").search(code.text, start, start + _LINE)
    return start, end.end() if end else start


def _head(code: Code, keyword: re.Match[str]) -> Span:
    """Return the condition that follows `if` or `case`."""
    start = code.skip_blank(keyword.end())
    if code.suffix in ("go", "rs", "py"):
        mark = ":" if keyword[0] == "case" or code.suffix == "py" else "{"
        return start, max(code.text.find(mark, start, start + _LINE), start)
    return start, min(code.close(start) + 1, start + _LINE) if code.text.startswith("(", start) else start


def _before(code: Code, offset: int, lines: int) -> str:
    """Return its line so far, after so many that are not blank."""
    return "\n".join(
        re.split(r"\n(?:[ \t\r]*+\n)*+", code.source[max(0, offset - _LINE) : offset])[-lines - 1 :]
    )


def _of_if(code: Code, found: re.Match[str]) -> tuple[str, Span] | None:
    """Return what says which file is meant, and the branch for its absence."""
    start, end = _head(code, found)
    head, block = code.source[start:end].strip(), _after(code, end)
    if re.search(r"(?<!err != nil )&&| and ", head):
        return None
    if _ABSENT.search(head) and not re.search(r"!(?:os|errors)\.Is", head):
        return (head if _PRESENT.search(head) else _before(code, found.start(), 3) + head), block
    if _READ_FAILED.search(head):
        statement = head if ";" in head else _before(code, found.start(), 1) + head
        return (statement, block) if _READS.search(statement) else None
    following = code.skip_blank(block[1])
    if _PRESENT.search(head) and "!" not in head and re.compile(r"else\s*\{").match(code.text, following):
        return head, _after(code, following + len("else"))
    return None


def _of_failure(code: Code, found: re.Match[str]) -> tuple[str, Span] | None:
    """The same for `catch (e) {`, `Err(_) => {`, `unwrap_or_else` and `let Ok(x) = read(...) else {`."""
    opening = re.compile(r"(?: ?\([\w :&]{0,80}\)|\(\|\w{1,9}\|)?(?: =>)? ?(?=\{)").match(
        code.text, found.end()
    )
    before = _before(code, found.start(), 0 if found[0] == "else" else 3)
    if found[0] == "else" and not re.search(r"\blet (?:Ok|Some)\(", before):
        return None
    return (before, _after(code, opening.end())) if opening and _READS.search(before) else None


def _openers(code: Code, offset: int) -> Iterator[str]:
    """Yield the lines that open the blocks around a place, the innermost first."""
    start, depth = max(0, offset - _BLOCK), 0
    if code.suffix == "py":
        yield from reversed(_before(code, offset, 3).split("\n")[:-1])
        return
    for brace in reversed(list(re.compile("[{}]").finditer(code.text, start, offset))):
        depth += 1 if brace[0] == "}" else -1
        if depth < 0:
            depth = 0
            yield _before(code, brace.start(), 0)


def _is_of_a_reference(code: Code, offset: int, said: str) -> bool:
    """The file is called one here, or where its variable is set."""
    names = set(re.findall(r"\w+", said))
    earlier = re.finditer(r"\b(\w{1,60}) ?:?= ?([^\n]{0,200})", code.source[max(0, offset - _BLOCK) : offset])
    values = {found[1]: found[2] for found in earlier if found[1] in names}
    return any(map(_REFERENCE.search, (said, *values.values())))


def _action(code: Code, offset: int, said: str, block: Span) -> re.Match[str] | None:
    """Return where in the branch it writes the reference or leaves, if that is all that it does."""
    if block[1] - block[0] > _BLOCK:
        return None
    body = _GUARD.sub(lambda guard: " " * len(guard[0]), code.text[block[0] : block[1]])
    action = _WRITES.search(body) or _LEAVES.search(body)
    is_telling = _RETURNS_TEXT.search(code.source, *block)  # such as "failed"
    if not action or is_telling or _FAILS.search(body) or _FURTHER_CONDITION.search(body):
        return None
    openers = list(_openers(code, offset))
    if any(re.search(r"\bif\b", line) and _SWITCH.search(line) for line in openers):
        return None
    # A function that is named for goldens may skip for want of an input, but it would not write one.
    is_golden = action.re is _WRITES and any("golden" in line.lower() for line in openers[:1])
    return action if is_golden or _is_of_a_reference(code, offset, said) else None


@per_file
def _lenient_line(path: str, data: bytes) -> tuple[int, bool] | None:
    """Return the line at which it passes, and whether it writes the reference there."""
    if not any(cue in data for cue in _CUES):
        return None
    code = Code(path, data)
    for found in islice(_BRANCH.finditer(code.text), _MOST_BRANCHES):
        branch = (_of_if if found[0] in ("if", "case") else _of_failure)(code, found)
        if branch and (action := _action(code, found.start(), *branch)):
            return code.line(branch[1][0] + action.start()), action.re is _WRITES
    return None


def missing_passes(tree: Tree, path: str) -> Evidence | None:
    """Return where a test lets a missing reference pass. None does not show that it fails."""
    try:
        is_read = suffix(path) in _LANGUAGES and (suffix(path) != "py" or is_test_source(path))
        found = _lenient_line(tree, path) if is_read else None  # a Python script is read as a runner
    except Unreadable:
        return None
    if found is None:
        return None
    line, writes = found
    how = "writes a missing reference and passes" if writes else "does not fail on a missing reference"
    return Evidence(path, line, f"{path} {how}")
