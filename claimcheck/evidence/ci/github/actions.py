"""Actions and workflows whose text is not in the repository. What they do is in rules/ci/actions.yaml."""

import re
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.evidence.ci import toolchains
from claimcheck.evidence.ci.follow import Follower
from claimcheck.evidence.ci.recipe import Recipe, located, matches
from claimcheck.evidence.ci.tools import entries, kinds_in
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, Gap, Hidden
from claimcheck.model.source import Fact

_FIELD = re.compile(r"\{([\w@|-]++)(?:=([^{}]*+))?\}")
_TEXT_INPUTS = ("script", "args", "cmd", "entrypoint")  # not those that list files to cache, upload or watch


class Action(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields are explained at the top of rules/ci/actions.yaml."""

    name: str
    runs: str = ""
    unless: str = ""
    lenient: str = ""
    folder: str = "{working-directory|working_directory|workdir}"
    sets: dict[str, str] = {}
    forces: str = ""
    system: str = ""
    kinds: str = ""
    reads: str = ""


@cache
def _known() -> dict[str, Action]:
    return {name.lower(): msgspec.convert(entry, Action) for name, entry in entries("actions").items()}


def _filled(template: str, inputs: dict[str, str]) -> str:
    def value(field: re.Match[str]) -> str:
        return next(filter(None, map(inputs.get, field[1].split("|"))), field[2] or "")

    return _FIELD.sub(value, template).strip()


def follow(follower: Follower, parent: Command, used: str, given: dict[str, str]) -> None:
    name, _, version = used.partition("@")
    key, inputs = name.lower(), given | {"@": version}
    action = _known().get(key) or next((each for glob, each in _known().items() if matches(glob, key)), None)
    row = replace(parent, argv=(name,), env=tuple(given.items()), action=True)
    if action is None:
        follower.commands.append(row)
        return _unknown(follower, parent, name, given)
    for language, template in action.sets.items():
        if asked := _filled(template, inputs):
            version = toolchains.chosen(follower.tree, language, asked)
            follower.install(language, version, _filled(action.forces, inputs) == "true")
    is_idle, counts = _says(action.unless, inputs), not _says(action.lenient, inputs)
    if not counts:
        row = replace(row, counts=Fact(False, replace(row.where, note="the action is told not to fail")))
    follower.commands.append(row if is_idle else replace(row, kinds=kinds_in(action.kinds)))
    if action.system:
        step = replace(parent.step, os=action.system, image=action.system, toolchain=(), hosted=False)
        parent = replace(parent, step=step)
    if not is_idle and (text := _filled(action.runs, inputs)):
        cwd = located(parent.cwd, _filled(action.folder, inputs))
        follower.follow(parent, Recipe(text, replace(parent.where, note=""), ("-e",), cwd, counts=counts))
    if action.reads:
        unread = replace(parent.where, note=f"uses {name}, which is not read")
        follower.follow(parent, Gap(unread, "mentioned", tuple(_filled(action.reads, inputs).split())))
    return None


def _says(settings: str, inputs: dict[str, str]) -> bool:
    """Say whether any of the words `input=value` holds."""
    return any(
        inputs.get(key, "") == value for key, _, value in (word.partition("=") for word in settings.split())
    )


def _unknown(follower: Follower, parent: Command, name: str, inputs: dict[str, str]) -> None:
    where, hides = parent.where, _hidden_by(name)
    for key in sorted(vocabulary("ci")["shell-inputs"] & inputs.keys()):
        follower.follow(parent, Recipe(inputs[key], where, counts=None))
    for key in inputs:  # as in `python-version`
        if (language := key.removesuffix("-version")) in toolchains.LANGUAGES:
            follower.install(language, UNKNOWN)
    said = inputs.values() if hides != "mentioned" else (inputs.get(key, "") for key in _TEXT_INPUTS)
    # An action that is named after a tool may well run it, unless it is there to install it.
    own = "" if re.search("setup|install|cache", name) else re.sub(r"[/_-]", " ", name.partition("/")[2])
    if (text := " ".join((own, *said)).strip()) or hides != "mentioned":
        follower.follow(parent, Gap(replace(where, note=f"uses {name}, which is not read"), hides, text=text))


def _hidden_by(name: str) -> Hidden:
    """Say what an action or a workflow from elsewhere may run. A workflow may know this project's habits."""
    words, known = re.split(r"[^a-z0-9]+", name.partition("/")[2].lower()), vocabulary("ci")
    if not (name.startswith("./") or known["bystanders"].isdisjoint(words)):
        return "mentioned"
    if name.endswith((".yml", ".yaml")) or name.startswith("./"):
        return "anything"
    return "usual" if known["harmless-actions"].isdisjoint(words) else "mentioned"
