"""What sort of document a path is, as far as its name says."""

import re
from functools import cache

from claimcheck.data import vocabulary
from claimcheck.model.claim import Genre
from claimcheck.model.source import HERE
from claimcheck.prose import is_document
from claimcheck.reader.dates import date_in
from claimcheck.reader.words import holds_phrase

_COMPACT_DATE = re.compile(r"(?<![0-9])(20[0-9]{2})([01][0-9])([0-3][0-9])(?![0-9])")
# A decision, an issue, a pull request or a release: "0007-use-json", "ADR-12", "pr-3097", "notes-v1.2".
_SERIAL = re.compile(r"(?i)[0-9]{3,}[_ -]|(?:adr|pr|issue)[_ -]?[0-9]|.*v[0-9]+\.[0-9]")
_SERIAL_FOLDER = re.compile(r"(?:^|/)[1-9][0-9]{2,}$")
_TESTS = frozenset(("test", "tests"))


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


@cache
def _folders(folder: str) -> tuple[str, ...]:
    return tuple(" ".join(_words(name)) for name in folder.split("/"))


def date_in_path(path: str) -> str:
    compact = _COMPACT_DATE.search(path)
    return "-".join(compact.groups()) if compact else date_in(path)


def is_front_page(path: str) -> bool:
    return path.rpartition("/")[2].partition(".")[0].lower() in vocabulary("stance")["front pages"]


def is_of_the_manual(path: str) -> bool:
    """A page in any other folder is more often a note, a prompt or a copy of another project's manual."""
    top = _folders(path.removeprefix(HERE).rpartition("/")[0])[0]
    is_listed = not top or top in vocabulary("stance")["manual roots"]
    return is_listed or is_front_page(path) or not is_document(path)


def is_foreign(path: str) -> bool:
    """Vendored code and test data speak of other things than this repository."""
    words = vocabulary("stance")
    folders = _folders(path.rpartition("/")[0])
    # The README at the top of a data folder describes the data, and is the project's own.
    is_page = is_document(path) and not is_front_page(path)
    if is_page and path.endswith((".txt", ".htm", ".html")) and not _TESTS.isdisjoint(folders[:-1]):
        return True  # what tests read or expect, which may be thousands of files
    data = folders if is_page else folders[:-1]
    return not (words["foreign folders"].isdisjoint(folders) and words["data folders"].isdisjoint(data))


def genre_of(path: str) -> Genre:
    if not is_document(path):
        return "code"
    words = vocabulary("stance")
    folder, _, name = path.rpartition("/")
    stem = name.rpartition(".")[0] or name
    parts = _words(stem)
    capitals = re.match(r"[A-Z]*", stem)
    folders = _folders(folder)
    innermost = next(
        (at for at in reversed(range(len(folders))) if folders[at] in words["manual folders"]), None
    )
    if (
        any(name.split(" ", 1)[-1] in words["record folders"] for name in folders[:innermost])
        or not words["always records"].isdisjoint(parts)
        or not words["archives"].isdisjoint(folders)
        or (innermost is None and not words["record names"].isdisjoint(parts))
        or not words["record stems"].isdisjoint((" ".join(parts), capitals[0].lower() if capitals else ""))
        or holds_phrase(parts, words["record titles"])
        or stem.lower().endswith(tuple(words["kept copies"]))
        or _SERIAL.match(stem)
        or _SERIAL_FOLDER.search(folder)
        or date_in_path(path)
    ):
        return "record"
    return "manual" if words["plan names"].isdisjoint((*parts, *_folders(folder))) else "plan"
