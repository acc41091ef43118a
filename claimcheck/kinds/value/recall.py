"""What a number in the code was at an earlier commit."""

import posixpath
import re
from collections.abc import Sequence

from msgspec.structs import replace

from claimcheck.cache.remember import per_file
from claimcheck.inventory.settings.lookup import resolved, settings_of
from claimcheck.model.setting import Setting, words_of
from claimcheck.tree.base import Tree

_NUMBER = re.compile(r"(?<![A-Za-z_])[0-9][0-9_.]*+")


def wording(setting: Setting) -> str:
    return _NUMBER.sub("", setting.text)


@per_file
def _times_in(path: str, data: bytes, text: str) -> int:
    return sum(line.strip() == text for line in data.decode(errors="replace").split("\n") if text in line)


def _namesakes(tree: Tree, path: str, setting: Setting) -> list[Setting]:
    found = settings_of(tree, path, setting.names[:2])
    return [one for one in found if not set(one.names[:2]).isdisjoint(setting.names[:2])]


def _counterpart(one: Setting, its: Sequence[Setting], others: Sequence[Setting]) -> Setting:
    """Return the likest of the namesakes in another version of the file. `its` are those in its own."""

    def column(setting: Setting, among: Sequence[Setting]) -> int:
        return [each for each in among if each.line == setting.line].index(setting)

    def likeness(at: int) -> tuple[float, int]:
        other = others[at]
        around, their = (set(words_of(f"{each.note} {each.text}")) for each in (one, other))
        same = (
            *(a == b for a, b in zip(one.scope, other.scope, strict=False)),
            wording(one) == wording(other),
        )
        shared = len(around & their) / (len(around | their) or 1)
        return sum(same) + 2 * shared + (column(one, its) == column(other, others)), -abs(at - its.index(one))

    return others[max(range(len(others)), key=likeness)]


def former(tree: Tree, then: Tree, setting: Setting) -> Setting | None:
    """Return nothing if it is new, or plainly the same."""
    name = posixpath.basename(setting.path)
    paths = [setting.path] if then.exists(setting.path) else then.glob(f"**/{name}")
    if len(paths) > 1:
        paths = [path for path in paths if path.split("/")[-2:] == setting.path.split("/")[-2:]]
    if len(paths) != 1:
        return None
    is_literal = not any(map(str.isalpha, setting.expression))
    if is_literal and _times_in(then, paths[0], setting.text) >= _times_in(tree, setting.path, setting.text):
        return None
    before, today = _namesakes(then, paths[0], setting), _namesakes(tree, setting.path, setting)
    own = next(
        (one for one in today if (one.line, one.expression) == (setting.line, setting.expression)), None
    )
    found = _counterpart(own, today, before) if own and before else None
    if not found or _counterpart(found, before, today) != own:
        return None
    return found if found.value is not None else resolved(tree, replace(found, path=setting.path))
