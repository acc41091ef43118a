"""The test and coverage reports that the command line names. They may lie anywhere, and are only read."""

import os
import re
from collections.abc import Iterable

from msgspec import Struct

from claimcheck.errors import ClaimcheckError

_MOST_BYTES = 2**29
_WITHOUT_TESTS = re.compile(rb'<testsuite [^>]{0,2000}\btests="0"|<failsafe-summary|<testng-results')


class ResultsFile(Struct, frozen=True):
    name: str  # as the user gave it
    data: bytes
    written: float  # seconds since the epoch

    @property
    def stamp(self) -> str:
        from hashlib import blake2b

        return f"{self.name!a} {self.written} {blake2b(self.data, digest_size=16).hexdigest()}"


def _read(folder: str, name: str) -> ResultsFile:
    try:
        with open(os.path.join(folder, name), "rb") as file:
            data = file.read(_MOST_BYTES + 1)
            written = os.fstat(file.fileno()).st_mtime
    except OSError as error:
        raise ClaimcheckError(f"{name}: cannot read these results: {error.strerror}") from None
    if len(data) > _MOST_BYTES:
        raise ClaimcheckError(f"{name}: it is over the limit of {_MOST_BYTES // 2**20} MB")
    return ResultsFile(name, data, written)


def _in_folder(start: str, name: str) -> list[ResultsFile]:
    """Surefire and Gradle write a report for each class, even one that has only nested classes."""
    names = sorted(each for each in os.listdir(os.path.join(start, name)) if each.endswith(".xml"))
    files = (_read(start, os.path.join(name, each)) for each in names)
    if found := [file for file in files if b"<testcase" in file.data or not _WITHOUT_TESTS.search(file.data)]:
        return found
    raise ClaimcheckError(f"{name}: no XML report of any test is in this folder")


def read_results(start: str, names: Iterable[str]) -> list[ResultsFile]:
    """Each name is a file's or a folder's, from the folder `start`."""
    found: list[ResultsFile] = []
    for name in dict.fromkeys(names):
        found += _in_folder(start, name) if os.path.isdir(os.path.join(start, name)) else [_read(start, name)]
    return found
