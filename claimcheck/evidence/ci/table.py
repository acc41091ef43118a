"""Reads every provider's files into one table."""

from claimcheck.data import vocabulary
from claimcheck.evidence.ci import FOLDER, GITLAB
from claimcheck.evidence.ci.follow import Follower
from claimcheck.evidence.ci.github import workflows
from claimcheck.evidence.ci.settings import may_hold
from claimcheck.evidence.watched import page_says
from claimcheck.model.ci import Gap, Pipeline
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree


def read_pipeline(tree: Tree, paths: list[str], jobs: tuple[str, ...]) -> Pipeline:
    follower = Follower(tree, jobs)
    workflows.read(follower, [path for path in paths if path != GITLAB])
    if GITLAB in paths:
        from claimcheck.evidence.ci.gitlab.jobs import read

        read(follower)
    return Pipeline(follower.rows(), (*_other_systems(tree), *follower.gaps))


def _other_systems(tree: Tree) -> list[Gap]:
    names = sorted(vocabulary("ci")["other-systems"])
    found = [name for name in names if tree.exists(name) or tree.is_dir(name)]
    gaps = [Gap(Evidence(name, None, "configures a CI system that is not read")) for name in found]
    gaps += [Gap(Evidence(path, None, "is a submodule")) for path in (".github", FOLDER) if tree.exists(path)]
    services = (entry.partition("=") for entry in sorted(vocabulary("ci")["services"]))
    gaps += [
        Gap(Evidence(path, None, "configures a service that is not read"), "mentioned", (path,), kind)
        for path, _, kind in services
        if tree.exists(path)
        and (kind or may_hold(tree, path, "(?m)^ci:") or page_says(tree, "README.md", "pre-commit.ci"))
    ]
    return gaps
