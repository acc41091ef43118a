"""Small questions that are asked again after each edit or commit, so that the claims on them need not be."""

import re

from claimcheck.cache.remember import checkpoint
from claimcheck.tree.base import Tree

MAX_CHANGES = 8

_PATH = re.compile(r"(?<![\w.-])[\w.-]++(?:/[\w.-]++)++")


@checkpoint
def paths_on(tree: Tree, page: str) -> tuple[str, ...]:
    """Return the paths that a page mentions, as it writes them."""
    found = _PATH.findall(tree.text(page)) if tree.exists(page) else ()
    return tuple(sorted({path.removeprefix("./").rstrip(".") for path in found}))


@checkpoint
def page_says(tree: Tree, page: str, words: str) -> bool:
    return tree.exists(page) and words in tree.text(page).lower()


@checkpoint
def last_changes(tree: Tree, path: str) -> tuple[tuple[str, str], ...]:
    """For a file or a folder, return each commit before a change, and the one that made it; newest first.

    A change that is not committed is made by "".
    """
    if not (history := tree.history):
        return ()
    head, commits = history.at(history.head), history.changes(path).commits[:MAX_CHANGES]
    files = {each for view in (head, tree) for each in (*view.under(path), path) if view.exists(each)}
    is_edited = not all(
        head.exists(one) and tree.exists(one) and head.text(one) == tree.text(one) for one in files
    )
    return (
        *[(history.head, "")] * is_edited,
        *((each.parents[0], each.id) for each in commits if each.parents),
    )
