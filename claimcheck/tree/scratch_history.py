"""Giving a copy of the work tree a git repository of its own, which only reads the original's objects."""

import os
import shutil

from claimcheck.tree.git import Git


def give_history(git: Git, root: str) -> None:
    """Make `root` a repository with the same HEAD and index. It has no hooks, branches or remotes."""
    folder = os.path.join(root, ".git")
    copy = Git(root, folder, git.head, folder, git.hashing)
    copy.run("init", "-q", "--template=", *(["--object-format=sha256"] if git.hashing == "sha256" else []))
    with open(os.path.join(copy.common_dir, "objects", "info", "alternates"), "wb") as file:
        file.write(os.fsencode(os.path.realpath(os.path.join(git.common_dir, "objects"))) + b"\n")
    if git.shallow:
        shutil.copy(os.path.join(git.common_dir, "shallow"), copy.common_dir)
    if git.head:
        copy.run("update-ref", "--no-deref", "HEAD", git.head)
    copy.run("update-index", "-z", "--index-info", stdin=git.run("ls-files", "-z", "--stage"))
