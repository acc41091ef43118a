"""What `pre-commit run` runs."""

import shlex
from itertools import takewhile

from claimcheck.config.yaml_nodes import read_yaml
from claimcheck.evidence.ci.recipe import Recipe
from claimcheck.evidence.ci.settings import mapping, strings
from claimcheck.evidence.ci.tools import Call
from claimcheck.model.behaviour import ROOT, UNKNOWN
from claimcheck.model.ci import Command, Gap
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

# Without one of these it looks at the staged files, and a fresh checkout has none.
_FILES = ("-a", "--all-files", "--files", "--from-ref", "--source")


def recipes(tree: Tree, command: Command, call: Call) -> list[Recipe | Gap]:
    """A hook from another repository is listed under its id."""
    given = call.given
    path = given.last("-c", "--config") or call.tool.reads[0]
    if not tree.exists(path):
        return [Gap(command.where, "usual")]
    document = read_yaml(path, tree.text(path))
    skipped = dict(command.env).get("SKIP", "")
    stage = given.last("--hook-stage").removeprefix("pre-") or "commit"
    before_files = list(takewhile(lambda word: word != "--files", call.words))
    wanted = "".join(word for word in given.operands[:1] if word in before_files)
    repos, found = mapping(document.data).get("repos"), []
    for at, repo in enumerate(repos if isinstance(repos, list) else ()):
        listed = mapping(repo).get("hooks")
        for index, hook in enumerate(map(mapping, listed if isinstance(listed, list) else ())):
            name = str(hook.get("id"))
            stages = strings(hook.get("stages") or document.data.get("default_stages") or stage)
            is_wanted = wanted in ("", name, hook.get("alias")) or UNKNOWN in wanted
            if name in skipped.split(",") or not is_wanted or {stage, f"pre-{stage}"}.isdisjoint(stages):
                continue
            entry = hook.get("entry") if hook.get("language") not in ("fail", "pygrep") else None
            found.append(
                Recipe(
                    f"{entry or shlex.quote(name)} {shlex.join(strings(hook.get('args')))}",
                    Evidence(path, document.line("repos", at, "hooks", index), f"hook {name}"),
                    cwd=ROOT,
                    targets=(f"pre-commit {name}",),
                    surely=UNKNOWN not in wanted + skipped and given.has(*_FILES),
                    is_closed=not entry,
                )
            )
    return list(found)
