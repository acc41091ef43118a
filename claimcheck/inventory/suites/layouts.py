"""Finding corpora by their shape: inputs beside expected outputs of the same names."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from claimcheck.inventory.suites.conventions import by_folder, is_within, words
from claimcheck.tree.globs import escape

_Folders = dict[str, list[str]]
# Fewer pairs than this may be chance: where a name marks the scenes or references, and where none does.
_FEWEST_PAIRS = 3
_FEWEST_TWINS = 5
_MOST_SUFFIXES = 3


class Layout(NamedTuple):
    scenes: str  # a glob
    references: str  # a path with {name}


class _Pairing(NamedTuple):
    pairs: int
    suffix: str  # of the scenes
    ending: str  # what follows a scene's name in its reference's


def _is_called(folder: str, section: str) -> bool:
    return not words(section).isdisjoint(re.split(r"[-_. ]+", posixpath.basename(folder).lower()))


def _pair(scenes: Iterable[str], references: Sequence[str]) -> _Pairing | None:
    """Return the commonest way in which references are named after scenes, if it covers half of each."""
    suffixes = defaultdict(list)
    for name in scenes:
        stem, suffix = posixpath.splitext(name)
        if suffix and stem.lower() != "readme" and suffix[1:] not in words("artwork"):
            suffixes[stem].append(suffix)
    ways = Counter(
        (suffix, name[cut.start() :])
        for name in references
        for cut in re.finditer(r"[._-]", name)
        for suffix in suffixes.get(name[: cut.start()], ())
    )
    if not ways:
        return None
    (suffix, ending), pairs = min(ways.items(), key=lambda way: (-way[1], way[0]))
    sizes = (
        sum(suffix in each for each in suffixes.values()),
        sum(name.endswith(ending) for name in references),
    )
    return _Pairing(pairs, suffix, ending) if 2 * pairs >= max(sizes) else None


def _is_convincing(pairing: _Pairing, scene_folder: str, references: str) -> bool:
    kind = pairing.ending.rpartition(".")[2].lower()
    is_of_scenes = _is_called(scene_folder, "scene folders")
    is_a_case = re.search(r"[-_]ref(?:erence)?s?$", references) and kind not in words("images")
    if is_a_case and (pairing.ending == pairing.suffix or not is_of_scenes):
        return False  # nested_ref/ is a case about references
    if is_of_scenes:
        return pairing.pairs >= 2 or kind in words("images")
    # guides/cli.md beside reference/cli.md is a manual, and after/a.csv beside baseline/a.csv a copy.
    return pairing.pairs >= _FEWEST_PAIRS and kind not in words("prose") and pairing.ending != pairing.suffix


def _files_below(folders: _Folders, top: str) -> list[str]:
    inner = (folder for folder in folders if (folder + "/").startswith(top + "/"))
    return [posixpath.join(folder[len(top) + 1 :], name) for folder in inner for name in folders[folder]]


def _scene_folders_for(references: str, children: _Folders) -> list[str]:
    """Its parent, its siblings, and folders named for scenes one level further out."""
    parent = posixpath.dirname(references)
    further = [
        folder for folder in children[posixpath.dirname(parent)] if _is_called(folder, "scene folders")
    ]
    return [
        folder
        for folder in dict.fromkeys((*children[parent], parent, *further))
        if not any(_is_called(folder, f"{kind} folders") for kind in ("reference", "result", "program"))
    ]


def _beside(references: str, folders: _Folders, children: _Folders) -> Layout | None:
    found = []
    for scenes in _scene_folders_for(references, children):
        pairing, wildcard = _pair(folders.get(scenes, ()), folders.get(references, ())), "*"
        if not pairing and _is_called(scenes, "scene folders") and children[references]:
            pairing, wildcard = (
                _pair(_files_below(folders, scenes), _files_below(folders, references)),
                "**/*",
            )
        if pairing and _is_convincing(pairing, scenes, references):
            glob = posixpath.join(escape(scenes), wildcard + escape(pairing.suffix))
            layout = Layout(glob, f"{references}/{{name}}{pairing.ending}")
            found.append((_is_called(scenes, "scene folders"), pairing.pairs, layout))
    return max(found)[2] if found else None


def _is_result(ending: str) -> bool:
    """An `axis_ref.yaml` may be reference documentation; `.ref`, or an image, is an expected result."""
    return ending[0] == "." or "ref" not in ending or ending.rpartition(".")[2] in words("images")


def _in_one_folder(folder: str, names: list[str], marked: re.Pattern[str]) -> Layout | None:
    """loop.in and loop.expected."""
    references = [name for name in names if marked.search(name)]
    pairing = _pair(set(names) - set(references), references) if len(references) >= _FEWEST_PAIRS else None
    if not pairing or pairing.pairs < _FEWEST_PAIRS or not _is_result(pairing.ending):
        return None
    glob = posixpath.join(escape(folder), "*" + escape(pairing.suffix))
    return Layout(glob, posixpath.join(folder, "{name}" + pairing.ending))


def _twins(folders: _Folders) -> Iterator[Layout]:
    """loop.in beside loop.out, or loop.svg beside loop.png, in folders of tests at any depth."""
    outputs = words("images") | words("outputs")
    groups: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for folder, names in folders.items():
        references = [name for name in names if name.rpartition(".")[2] in outputs]
        top = _test_folder(folder) if references and not is_within(folder, "material folders") else ""
        if top and (pairing := _pair(set(names) - set(references), references)) and pairing.ending[0] == ".":
            groups[top, pairing.ending] += [(folder, pairing.suffix)] * pairing.pairs
    for (top, ending), pairs in sorted(groups.items(), reverse=True):
        outer = groups.get((_test_folder(posixpath.dirname(top)), ending))
        if outer and f"{top}/".startswith(f"{posixpath.commonpath([folder for folder, _ in outer])}/"):
            outer += pairs
        elif ending.count(".") == 1:
            yield from _twin_layout(pairs, ending)


def _twin_layout(pairs: list[tuple[str, str]], ending: str) -> Iterator[Layout]:
    """`pairs` are the folder and the input's suffix of each. Inputs may be of a few kinds."""
    uses = Counter(suffix for _, suffix in pairs).most_common(_MOST_SUFFIXES)
    suffixes = sorted(suffix for suffix, number in uses if 10 * number >= len(pairs))
    found = [folder for folder, suffix in pairs if suffix in suffixes]
    home = posixpath.commonpath(found) if found else ""
    if len(found) >= (_FEWEST_PAIRS if _is_called(home, "scene folders") else _FEWEST_TWINS):
        wildcard = "*" if len(set(found)) == 1 else "**/*"
        kinds = escape(suffixes[0]) if len(suffixes) == 1 else f".{{{','.join(one[1:] for one in suffixes)}}}"
        yield Layout(f"{escape(home)}/{wildcard}{kinds}", f"{home}/{{name}}{ending}")


def _test_folder(folder: str) -> str:
    """Return the innermost part of a path that is named for tests or scenes, if any."""
    parts = reversed(list(accumulate(folder.split("/"), posixpath.join)))
    return next((each for each in parts if _is_called(each, "test folders")), "")


def _folder_per_case(folder: str, cases: list[list[str]]) -> Layout | None:
    """cases/loop/input.txt and cases/loop/expected.txt."""
    common = Counter(name for names in cases for name in names)
    usual = sorted(
        (name for name, uses in common.items() if 4 * uses >= 3 * len(cases)),
        key=lambda name: (-common[name], name),
    )
    expected = [name for name in usual if name.partition(".")[0] in words("reference marks")]
    inputs = [
        name for name in usual if name not in expected and name.rpartition(".")[2] not in words("prose")
    ]
    if not expected or not inputs:
        return None
    return Layout(
        posixpath.join(escape(folder), "*", escape(inputs[0])), posixpath.join(folder, "{name}", expected[0])
    )


def _layouts(folders: _Folders, children: _Folders) -> Iterator[Layout | None]:
    marked = re.compile(rf"[._-](?:{'|'.join(sorted(words('reference marks')))})(?:\.\w+)?$")
    yield from _twins(folders)  # first, so that a layout with marked references replaces it
    for folder in sorted({*folders, *children}):
        if _is_called(folder, "reference folders"):
            yield _beside(folder, folders, children)
        yield _in_one_folder(folder, folders.get(folder, []), marked)
        if len(children[folder]) >= _FEWEST_PAIRS:
            yield _folder_per_case(folder, [folders.get(child, []) for child in children[folder]])


def discover(paths: Iterable[str]) -> list[Layout]:
    folders = by_folder(paths)
    children: _Folders = defaultdict(list)
    seen = {""}
    for folder in folders:
        while folder not in seen:
            seen.add(folder)
            children[posixpath.dirname(folder)].append(folder)
            folder = posixpath.dirname(folder)
    return list({layout.scenes: layout for layout in _layouts(folders, children) if layout}.values())
