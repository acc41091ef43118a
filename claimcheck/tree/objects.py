"""Reading many git objects through one long-lived process."""

import contextlib
import os
import subprocess

from claimcheck.errors import Unreadable
from claimcheck.tree.git import Git

MAX_FILE_BYTES = 64 * 2**20
TOO_LARGE = f"it is over the limit of {MAX_FILE_BYTES // 2**20} MB"

# The stamp of an entry that is not a plain file begins with one of these.
LINK = "link "
SUBMODULE = "submodule "


class Objects:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._process: subprocess.Popen[bytes] | None = None
        self._last = "", b""

    def read(self, name: str, path: str) -> bytes:
        """Return the object that `name` stands for. A refusal calls it `path`."""
        if self._last[0] != name:  # each claim of a document may ask for it
            self._last = name, self._fetch(name, path)
        return self._last[1]

    def _fetch(self, name: str, path: str) -> bytes:
        process = self._process = self._process or self._git.start("cat-file", "--batch")
        assert process.stdin and process.stdout
        process.stdin.write(os.fsencode(name.replace("\n", " ")) + b"\n")
        process.stdin.flush()
        header = process.stdout.readline().split()
        if not header:  # Some versions of git die, where others say "missing", in a partial clone.
            self.close()
        if not header or not header[-1].isdigit():
            raise Unreadable(path, "this clone does not hold its content")
        if int(header[-1]) > MAX_FILE_BYTES:
            self.close()
            raise Unreadable(path, TOO_LARGE)
        return process.stdout.read(int(header[-1]) + 1)[:-1]

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            with contextlib.suppress(BrokenPipeError), process:
                pass
