"""A throwaway copy of a repository, in which a command can be run and files can be broken."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence

from msgspec import Struct

from claimcheck.errors import ClaimcheckError
from claimcheck.oracle.process import Finished, interruptible, run_process
from claimcheck.tree.base import MAX_FILE_BYTES
from claimcheck.tree.clone import Clone
from claimcheck.tree.scratch_history import give_history


class Scratch(Struct, frozen=True):
    original: str  # the user's root
    root: str
    start: str  # the copy of the folder that the user is in
    spellings: tuple[str, ...]  # of the user's root, which a link may give a second name
    left_out: tuple[str, ...] = ()  # links that lead outside, and what cannot be read

    def relocate(self, text: str) -> str:
        """Point each absolute path into the repository at the copy instead."""
        return os.fsdecode(_relocated(self, os.fsencode(text)))

    def environment(self) -> dict[str, str]:
        """The caller's, with PATH, PYTHONPATH and the like leading into the copy."""
        # A hook's variables would lead git back to the user's repository.
        hook = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
        return {name: self.relocate(value) for name, value in os.environ.items() if name not in hook}

    def run(self, command: Sequence[str], *, timeout: float, cwd: str = "") -> Finished:
        """Run `command` at the copy's root, or in `cwd`."""
        cwd = cwd or self.root
        environment = self.environment() | {"PWD": cwd}
        return run_process(list(map(self.relocate, command)), cwd=cwd, timeout=timeout, env=environment)


@contextlib.contextmanager
def scratch_copy(repository: Clone) -> Iterator[Scratch]:
    """Copy everything, ignored build output too, so that nothing in the copy leads back to the original.

    Links within the repository and absolute paths in text files (a build folder is full of them) are
    pointed at the copy. A link that leads outside is left out, unless it is to a program.
    """
    original = repository.root
    with (
        interruptible(),
        tempfile.TemporaryDirectory(prefix="claimcheck-", ignore_cleanup_errors=True) as folder,
    ):
        root = os.path.join(os.path.realpath(folder), os.path.basename(original) or "root")
        start = os.path.normpath(os.path.join(root, os.path.relpath(repository.start, original)))
        scratch = Scratch(original, root, start, _spellings(original))
        try:
            left_out = _copy_tree(scratch)
        except OSError as error:
            raise ClaimcheckError(
                f"cannot make a scratch copy in {tempfile.gettempdir()}: {error}; TMPDIR moves it"
            ) from error
        if repository.git:
            give_history(repository.git, root)
        yield Scratch(original, root, start, scratch.spellings, tuple(sorted(left_out)))


def _spellings(root: str) -> tuple[str, ...]:
    """Build tools write the root as the shell spells it, with its links unresolved."""
    folder = os.environ.get("PWD", "")
    while folder != os.path.dirname(folder):
        if folder != root and os.path.realpath(folder) == root:
            return root, folder
        folder = os.path.dirname(folder)
    return (root,)


def _relocated(scratch: Scratch, data: bytes) -> bytes:
    spellings = [spelling for spelling in map(os.fsencode, scratch.spellings) if spelling in data]
    if not spellings:
        return data
    copy = os.fsencode(scratch.root)
    # A whole path: after a separator or a flag such as -I, and not the start of a longer name.
    # The copy is matched too, as it may lie inside the original.
    roots = b"|".join(map(re.escape, (copy, *spellings)))
    pattern = rb"(?:(?<![\w.})~*-])|(?<=-[A-Za-z])|(?<=:-))(?:" + roots + rb")(?![\w.+@\x80-\xff-])"
    return re.sub(pattern, lambda _: copy, data)


def _copy_tree(scratch: Scratch) -> list[str]:
    left_out = []
    # A root such as /app is also a common string, so it is rewritten only where CMake wrote it.
    pending = [("", scratch.original.count(os.sep) > 1)]
    while pending:
        folder, relocating = pending.pop()
        entries = list(os.scandir(os.path.join(scratch.original, folder)))
        os.mkdir(os.path.join(scratch.root, folder))
        relocating = relocating or any(entry.name == "CMakeCache.txt" for entry in entries)
        for entry in entries:
            path = os.path.join(folder, entry.name)
            # A .git file names a repository elsewhere; a nested clone's own folder can be copied.
            leads_to_git = entry.name == ".git" and not (folder and entry.is_dir(follow_symlinks=False))
            if leads_to_git or entry.path == os.path.dirname(scratch.root):
                continue
            if entry.is_symlink():
                if not _copy_link(scratch, path):
                    left_out.append(path)
            elif entry.is_dir() and os.access(entry, os.R_OK | os.X_OK):
                pending.append((path, relocating))
            elif entry.is_file() and os.access(entry, os.R_OK):
                _copy_file(scratch, path, relocating)
            else:
                left_out.append(path)
    return left_out


def _copy_link(scratch: Scratch, path: str) -> bool:
    target = os.path.realpath(os.path.join(scratch.original, path))
    if os.path.commonpath([scratch.original, target]) == scratch.original:
        target = os.path.relpath(target, os.path.dirname(os.path.join(scratch.original, path)))
    elif not _is_program(target):  # a virtual environment's interpreter is such a link
        return False
    os.symlink(target, os.path.join(scratch.root, path))
    return True


def _is_program(path: str) -> bool:
    """Some file systems mark every file executable, so a program must also hold machine code or a #! line."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK | os.X_OK)):
        return False
    with open(path, "rb") as file:
        return file.read(4).startswith((b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"))


def _copy_file(scratch: Scratch, path: str, relocating: bool) -> None:
    source, copy = os.path.join(scratch.original, path), os.path.join(scratch.root, path)
    with open(source, "rb") as reader, open(copy, "wb") as writer:
        data = reader.read(8000)
        if relocating and b"\0" not in data and os.path.getsize(source) <= MAX_FILE_BYTES:
            data += reader.read()
            data = data if b"\0" in data else _relocated(scratch, data)
        writer.write(data)
        shutil.copyfileobj(reader, writer, 2**20)
    shutil.copystat(source, copy)  # with the times kept, a build tool finds its output up to date
