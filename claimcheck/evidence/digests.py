"""Digests by which records and provenance age. Any checkout of the same content gives the same ones."""

import hashlib
import re
from collections.abc import Iterable

import msgspec

from claimcheck.cache.remember import memo, per_file
from claimcheck.config.lanes import LaneConfig
from claimcheck.errors import Unreadable
from claimcheck.tree import globs
from claimcheck.tree.base import SUBMODULE, Tree
from claimcheck.tree.repository import CONFIG_NAME

HOME = ".claimcheck"
_LENGTH = 32
# What a run leaves behind in a repository that does not ignore it.
_LITTER = (".log", ".pyc", ".tmp")


def digest(data: bytes) -> str:
    if data.startswith(b"version https://git-lfs") and (
        oid := re.search(rb"oid sha256:([0-9a-f]{64})", data)
    ):
        return oid[1][:_LENGTH].decode()  # a pointer stands for its file, and holds the same hash
    if b"\0" not in data[:8000]:  # git's own test for text
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()[:_LENGTH]


@per_file
def _content_digest(path: str, data: bytes) -> str:
    return digest(data)


def file_digest(tree: Tree, path: str) -> str:
    """Return "" for a file that is missing or cannot be read."""
    if tree.is_submodule(path):
        stamp = tree.stamp(path)
        pinned = None if stamp == SUBMODULE else stamp  # a nested repository has no pin
        return digest(str(pinned).encode())
    try:
        return _content_digest(tree, path)
    except Unreadable:
        return ""


def _file_digests(tree: Tree, paths: Iterable[str]) -> dict[str, str]:
    return {path: file_digest(tree, path) for path in sorted(paths)}


def lane_digest(lane: LaneConfig) -> str:
    tolerances = {name: tolerance.value for name, tolerance in lane.tolerances.items()}
    settings = (lane.command, lane.build, lane.env, lane.engagement, lane.fail_on, lane.adapter, tolerances)
    return digest(msgspec.json.encode(settings, order="sorted"))


def runner_digests(tree: Tree, lane: LaneConfig) -> dict[str, str]:
    """Digest the files that the lane's commands name, also as in --script=PATH or `sh -c "PATH ..."`."""
    words = (*lane.command, *lane.build)
    pieces = [piece for word in words for piece in re.split(r"""[\s=;&|<>"']+""", word)]
    return _file_digests(tree, filter(tree.exists, {word.removeprefix("./") for word in (*words, *pieces)}))


def source_paths(tree: Tree, pattern: str) -> list[str]:
    """Return the files of one entry of `sources`: a glob, a folder, or a part of a submodule."""
    pattern = pattern.removeprefix("./").rstrip("/")
    folders = globs.fixed_folder(pattern).split("/")
    holders = ("/".join(folders[: end + 1]) for end in range(len(folders)))
    found = [*tree.glob(pattern), *tree.under(pattern), *filter(tree.is_submodule, holders)]
    return [path for path in found if not _is_by_product(path)]


def source_digests(tree: Tree, lane: LaneConfig) -> dict[str, str]:
    return _file_digests(tree, {path for pattern in lane.sources for path in source_paths(tree, pattern)})


def _is_by_product(path: str) -> bool:
    return path.startswith((HOME, "claimcheck-baseline")) or path.endswith(_LITTER)


def is_code(path: str) -> bool:
    """Whether it is anything but a document or one of claimcheck's own files."""
    from claimcheck import prose

    return not (path == CONFIG_NAME or _is_by_product(path) or prose.is_document(path))


@memo
def code_digest(tree: Tree, leave_out: tuple[str, ...]) -> str:
    """Digest all code but what the globs in `leave_out` match."""
    others = {path for pattern in leave_out for path in tree.glob(pattern)}
    code = _file_digests(tree, (path for path in tree.paths if path not in others and is_code(path)))
    return digest(ascii(code).encode())
