"""The toolchains that manifests ask for, and those that workflows install. See rules/toolchains.toml."""

import posixpath
import re
from collections.abc import Iterator

from claimcheck.cache.remember import memo, per_file
from claimcheck.data import table
from claimcheck.errors import Unreadable
from claimcheck.inventory.counters.selection import is_foreign
from claimcheck.model.setting import Floor, version_numbers
from claimcheck.tree.base import Tree
from claimcheck.tree.globs import fits

_MOST_BYTES = 200_000
_MOST_MANIFESTS = 200
_VERSION = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,9})*")


def is_toolchain(name: str) -> bool:
    return name != "other" and name in table("toolchains")


def _patterns(name: str) -> dict[str, list[str]]:
    return dict(table("toolchains")[name if is_toolchain(name) else "other"]["manifests"])


def _floors(path: str, text: str, name: str) -> Iterator[Floor]:
    """Yield what each pattern finds, the most telling pattern first."""
    for files, patterns in _patterns(name).items():
        for pattern in patterns if fits(posixpath.basename(path), files) else ():
            for found in re.finditer(pattern.replace("NAME", re.escape(name)), text, re.M):
                if versions := _VERSION.findall(found[1].replace("_", ".")):
                    line = text.count("\n", 0, found.start(1)) + 1
                    yield Floor(min(versions, key=version_numbers), path, line)


@per_file
def floor_in(path: str, data: bytes, name: str) -> Floor | None:
    text = data[:_MOST_BYTES].decode(errors="replace")
    found = _floors(path, text, name)
    if table("toolchains").get(name, {}).get("set_by_task"):
        return min(found, key=lambda floor: version_numbers(floor.version), default=None)
    return next(found, None)


@memo
def _manifests(tree: Tree, files: str) -> list[str]:
    own = (path for path in tree.glob(f"**/{files}") if not is_foreign(posixpath.dirname(path)))
    return sorted(own, key=lambda path: path.count("/"))


@memo
def floors(tree: Tree, name: str) -> tuple[Floor, ...]:
    paths = (path for files in _patterns(name) for path in _manifests(tree, files)[:_MOST_MANIFESTS])
    return tuple(found for found in floor_in.many(tree, paths, name).values() if isinstance(found, Floor))


@per_file
def _pins_in(path: str, data: bytes, key: str) -> list[Floor]:
    text = data[:_MOST_BYTES].decode(errors="replace")
    found: list[Floor] = []
    for pin in re.finditer(rf"(?:{key}) *+([^\n#]*+)[^\n]*+((?:\n *+- [^\n:]*+(?!:))*+)", text):
        line = text.count("\n", 0, pin.start()) + 1
        listed = pin[1].split(",") if pin[1].strip() else pin[2].split("- ")[1:]
        versions = (
            _VERSION.fullmatch(each.partition("#")[0].strip(" []\"'\r\n").removesuffix(".x"))
            for each in listed
        )
        found += (Floor(version[0] if version else "", path, line) for version in versions)
    return found


@memo
def pins(tree: Tree, name: str) -> tuple[Floor, ...]:
    """Return the versions that workflows install; "" for one such as `stable`, which may be any."""
    key = table("toolchains").get(name, {}).get("pins")
    paths = (*tree.under(".github/workflows"), *filter(tree.exists, [".travis.yml"])) if key else ()
    answers = _pins_in.many(tree, paths, key).values()
    return tuple(pin for found in answers if not isinstance(found, Unreadable) for pin in found)
