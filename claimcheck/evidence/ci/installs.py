"""Whether a job installs a Python module before it is needed."""

import re

from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.recipe import in_repository, options
from claimcheck.evidence.ci.settings import CONVENTIONS
from claimcheck.evidence.cmake.values import word_set
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, Pipeline
from claimcheck.tree.base import Tree

PACKAGES: dict[str, str] = CONVENTIONS["github"]["lacking"]

_SYSTEM_INSTALLERS = ("apt", "apt-get", "brew", "choco")
_PIP_VALUED = frozenset({"-r", "--requirement", "-c", "--constraint", "-i", "--index-url"})
# These bring none of the modules above with them. Any other Python package might.
_LEAN = word_set(
    """pip wheel setuptools pytest ruff mypy black flake8 coverage cmake ninja meson pyyaml requests jinja2"""
)
_QUIET_ACTIONS = ("actions/checkout", "actions/setup-python", "actions/setup-node", "actions/upload-artifact")
_QUIET_PROGRAMS = word_set("""cmake ctest ninja gcc g++ cc clang clang++ cargo git""")


def surely_lacks(tree: Tree, found: Pipeline, user: Command, module: str) -> bool:
    """Say whether `user` runs on a fresh image on which nothing before it can have installed `module`."""
    if module not in PACKAGES or not user.step.hosted or user.step.os != "linux" or user.targets:
        return False
    if any(gap.hides == "anything" and gap.evidence.path == user.step.workflow for gap in found.gaps):
        return False
    commands = [each for each in found.commands if each.step.machine == user.step.machine]
    step_lines = {link for link in user.chain if link.note.startswith("step ")}
    last = max(
        (at for at, each in enumerate(commands) if step_lines.issubset(each.chain)), default=len(commands)
    )
    return not any(_may_install(tree, command, module, user) for command in commands[: last + 1])


def _may_install(tree: Tree, command: Command, module: str, user: Command) -> bool:
    program, words = command.program, command.argv[1:]
    if command.action:
        return program not in _QUIET_ACTIONS
    if program in _SYSTEM_INSTALLERS:
        wanted = [word for word in words if word.startswith(("python", "gimp", "ros-")) or UNKNOWN in word]
        return "build-dep" in words or any(
            word not in ("python3", "python3-pip", "python3-venv") for word in wanted
        )
    if re.fullmatch(r"pip[\d.]*", program):
        return any(name not in _LEAN and _may_bring(name, module) for name in _requirements(tree, command))
    if command.script:
        return not command.script.endswith(".sh") and command.step.name != user.step.name
    return program not in _QUIET_PROGRAMS and command.step.name != user.step.name


def _may_bring(name: str, module: str) -> bool:
    """Of the packages above, only numpy and pillow are known to need nothing else."""
    return name == PACKAGES[module] or name not in ("numpy", "pillow")


def _requirements(tree: Tree, command: Command) -> list[str]:
    given = options(command.argv[1:], _PIP_VALUED)
    lines = given.operands[1:]
    for name in given.all("-r", "--requirement"):
        try:
            lines += tree.text(in_repository(command, name) or UNKNOWN).split("\n")
        except Unreadable:
            lines.append(UNKNOWN)
    wanted = (line.strip().lower() for line in lines)
    return [re.split(r"[=<>~!; ]", line)[0] for line in wanted if line and line[0] != "#"]
