"""What a script's bytes suggest, so that only likely ones are parsed."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from msgspec import Struct

from claimcheck.cache.remember import per_file
from claimcheck.evidence.runners.scripts import SHELLS, is_python, shebang

_SHELL_COMPARES = (
    r"(?m)(?:^|[\s;&|(`!\"'=-])(?:diff|colordiff|cmp|compare|odiff|pixelmatch|perceptualdiff|numdiff)[\s\"'}]"
    r"|(?:diff|compare|judge|cmp)[\w-]*\.(?:py|sh)"
)
_SHELL_READS = r"(?:md5|sha\d+)sum|\$\((?:cat |<)|`cat |git status"
_PYTHON_COMPARES = (
    r"ImageChops|difflib|filecmp|absdiff|array_equal|allclose|pixelmatch|Image\.open|imread"
    r"|[\"'](?:diff|cmp|compare|odiff|magick)[\"' ]|(?:diff|compare|judge)[\w-]*\.(?:py|sh)"
)
_READS = r"\.read\(|\.read_text\(|\.read_bytes\(|\.readlines\(|json\.load"
_REFERENCES = (
    r"(?i)golden|baseline|snapshot|expected|reference|\b(?:ref|refs|gold|good)\b|\.(?:ok|out|exp|result)\b"
)
_GOLDEN = r"(?i)golden|\.(?:ok|out|exp|expected|ref|result)[\"']|[\"'/](?:expected|references?)[\"'/]"
_LISTS = r"glob\(|listdir\(|iterdir\(|scandir\("
_LAUNCHES = r"(?m)(?:^|[\s;&|(\"'/=-])(?:wine(?:64)?|proton)[\"'}]*(?:[ ,]|$)|run-(?:wine|proton)|wineboot"


class Cues(Struct, frozen=True):
    language: str = ""  # "shell", "python", or none that is read
    compares: bool = False
    has_judge: bool = False  # it names a program or a library that is made for comparing
    with_references: bool = False
    launches: bool = False
    forwards: bool = False  # it runs its arguments, or another script
    starts_programs: bool = False
    lists_files: bool = False
    is_program: bool = False  # and not a module, or a file of unit tests
    names: tuple[str, ...] = ()  # of the scripts that it mentions

    @property
    def is_telling(self) -> bool:
        return self.launches or (self.compares and self.with_references)


@cache
def _pattern(text: str) -> Any:
    import re2

    return re2.compile(text.encode())


@per_file
def cues(path: str, data: bytes) -> Cues:
    interpreter = "".join(shebang(path, data)[:1])
    if interpreter not in SHELLS and not is_python(interpreter):
        return Cues()
    code = re.sub(rb"\n[ \t]*#.*", b"\n", b"\n" + data)

    @cache
    def has(pattern: str) -> bool:
        return _pattern(pattern).search(code) is not None

    if interpreter in SHELLS:
        names = {name.decode() for name in _pattern(r"[\w.-]+\.(?:sh|py)\b").findall(code)}
        return Cues(
            "shell",
            compares=has(_SHELL_COMPARES) or has(_SHELL_READS),
            has_judge=has(_SHELL_COMPARES),
            with_references=has(_REFERENCES),
            launches=has(_LAUNCHES),
            forwards=has(r"\$@|\$\{@") or bool(names),
            starts_programs=True,
            is_program=True,
            names=tuple(sorted(names)),
        )
    starts = has(r"subprocess|os\.(?:system|popen)")
    return Cues(
        "python",
        compares=has(_PYTHON_COMPARES) or (has(_READS) and has(r"[!=]=|assert|abs\(")),
        has_judge=has(_PYTHON_COMPARES),
        with_references=(has(_REFERENCES) and has(_PYTHON_COMPARES)) or (starts and has(_GOLDEN)),
        launches=starts and has(_LAUNCHES),
        starts_programs=starts,
        lists_files=starts and has(_LISTS),
        is_program=has(r"__main__|sys\.argv|sys\.exit|SystemExit") or data.startswith(b"#!"),
    )
