"""Shell text that a step or a task runner hands on, and reading the options of the programs in it."""

import posixpath
import re
from collections.abc import Container, Sequence

from msgspec import Struct

from claimcheck.errors import ClaimcheckError
from claimcheck.model.behaviour import UNKNOWN, Environment
from claimcheck.model.ci import Command, Toolchain, inside_root
from claimcheck.model.source import Evidence
from claimcheck.tree.globs import matcher

EXITS = re.compile(r"\bexit[ (][1-9]|setFailed|\bthrow ")  # text that can end with an error of its own


class Recipe(Struct, frozen=True):
    text: str | None  # None for the whole script at `where`
    where: Evidence  # its first line; a note adds it to the chain
    flags: tuple[str, ...] = ()
    cwd: str = ""  # absolute; by default its parent's
    env: Environment = ()
    targets: tuple[str, ...] = ()
    surely: bool = True  # it runs whenever its parent does
    counts: bool | None = True  # its failure fails its parent
    args: tuple[str, ...] = ()
    toolchain: Toolchain = ()
    is_closed: bool = False  # a program in it that is not known starts no other


class Options(Struct):
    values: dict[str, list[str]]  # a flag without a value has none
    operands: list[str]
    rest: list[str]  # after --

    def all(self, *names: str) -> list[str]:
        return [value for name in names for value in self.values.get(name, ())]

    def last(self, *names: str) -> str:
        return ["", *self.all(*names)][-1]

    def has(self, *names: str) -> bool:
        return any(name in self.values for name in names)


def options(words: Sequence[str], with_values: Container[str], *, stop: bool = False) -> Options:
    """With `stop`, the first operand ends the options, as it does for a program that starts another."""
    found = Options({}, [], [])
    waiting = list(reversed(words))
    while waiting:
        word = waiting.pop()
        name, equals, value = word.partition("=")
        if word == "--":
            found.rest = waiting[::-1]
            break
        if not word.startswith("-"):
            found.operands.append(word)
            if stop:
                found.operands += waiting[::-1]
                break
        elif word in with_values:
            found.values.setdefault(word, []).extend(
                [waiting.pop()] if waiting and waiting[-1][:1] != "-" else []
            )
        elif word[:2] in with_values and name not in with_values and word[1] != "-":
            found.values.setdefault(word[:2], []).append(word[2:])
        else:
            found.values.setdefault(name, []).extend([value] if equals else [])
    return found


def located(cwd: str, *names: str) -> str:
    """Return an absolute path. One that starts with something unknown may be absolute already."""
    for name in names:
        cwd = name if name.startswith(UNKNOWN) else posixpath.join(cwd, name)
    return posixpath.normpath(cwd)


def below(path: str, folder: str | None) -> bool:
    return folder is not None and (not folder or f"{path}/".startswith(f"{folder}/"))


def matches(glob: str, path: str) -> bool:
    try:
        return matcher(glob)(path)
    except ClaimcheckError:
        return False


def in_repository(command: Command, *names: str) -> str | None:
    return inside_root(located(command.cwd, *names))
