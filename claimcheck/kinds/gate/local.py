"""Claims about what runs on a contributor's machine: a git hook, and a command that mirrors CI."""

import re

from claimcheck.cache.remember import memo
from claimcheck.data import vocabulary
from claimcheck.evidence.ci.typed import expand, same_checks
from claimcheck.evidence.watched import page_says
from claimcheck.kinds.gate.bound import GateCase
from claimcheck.kinds.gate.claim import GateClaim
from claimcheck.kinds.gate.subjects import speaks_of_itself, speaks_of_others
from claimcheck.model.source import Evidence, Fact
from claimcheck.tree.base import Tree

_HOOKS = re.compile(
    r"(?i)(?:^|[/.\s\"_-])(?:git-?)?hooks?\b|husky|lefthook|overcommit|pre-?(?:commit|push)|prek"
)
_SET_UP = re.compile(r"(?i)setup|install|bootstrap|taskfile")
_WHOLE = re.compile(
    r"\b(?:ci|check|checks|all|verify|validate|preflight|gates|quality|qa|pre-?push|pre-?commit)$"
)
_MOST_INSTALLERS = 50


def is_hook(path: str) -> bool:
    return bool(_HOOKS.search(path))


def _may_install(path: str) -> bool:
    is_script = path.endswith((".sh", ".py", ".js", ".mjs", ".yml")) and bool(_SET_UP.search(path))
    return is_script or ("/" not in path and path.lower().endswith(tuple(vocabulary("ci")["manifests"])))


@memo
def _may_have_hooks(tree: Tree) -> bool:
    installers = [path for path in tree.paths if _may_install(path)]
    if len(installers) > _MOST_INSTALLERS or any(map(is_hook, tree.paths)):
        return True
    return any(_HOOKS.search(tree.text(path)) for path in installers)


def is_without_hooks(tree: Tree, claim: GateClaim) -> bool:
    """Say whether nothing here could install a hook. A README may tell of the product's own."""
    page = claim.place.path
    if page.lower().startswith("readme") or not speaks_of_itself(claim):
        return False
    return not (_may_have_hooks(tree) or page_says(tree, page, ".git/hooks"))


def of_hook(tree: Tree, claim: GateClaim) -> GateCase | None:
    if not is_without_hooks(tree, claim):
        return None
    holds = Fact(False, Evidence(claim.place.path, claim.place.line, "the repository has no git hook"))
    return GateCase(
        subject=f"the {claim.about.text}", says="runs", holds=holds, missing=True, confidence="inferred"
    )


def of_mirror(tree: Tree, claim: GateClaim) -> GateCase | None:
    """Beside `make lint`, "what CI runs" means no more than CI's linting."""
    command = claim.about.names[0].text if claim.about.names else ""
    if not command or speaks_of_others(claim) or len(expand(tree, command)) < 2:
        return None
    if not _WHOLE.search(command) or command.endswith(":check"):
        return None
    return GateCase(subject=command, says="mirrors", holds=same_checks(tree, command), confidence="inferred")
