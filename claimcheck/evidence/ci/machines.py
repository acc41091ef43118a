"""The system, processor and toolchain that a runner's label or a container's name stands for."""

import re
from functools import lru_cache

from msgspec.structs import replace

from claimcheck.data import vocabulary
from claimcheck.evidence.ci.toolchains import LANGUAGES
from claimcheck.model.behaviour import UNKNOWN
from claimcheck.model.ci import Command, Step, Toolchain
from claimcheck.model.when import When

_VERSION = re.compile(r"v?(\d++(?:\.\d++)*+)(?:\.[x*]|-[a-z][\w.-]*+|t)?")
_CHANNELS = ("stable", "beta", "nightly")
_SYSTEMS = ("linux", "macos", "windows", "freebsd", "openbsd", "netbsd")


@lru_cache(4096)
def _meaning(section: str, text: str) -> str:
    """Return what the first word of `text` that is in a section of `word=meaning` stands for."""
    table = dict(entry.split("=") for entry in vocabulary("ci")[section])
    return next((table[word] for word in re.findall(r"[a-z]++(?:64|86)?", text.lower()) if word in table), "")


def on_runner(step: Step, labels: list[str]) -> Step:
    image = " ".join(labels).lower()
    system, arch = _meaning("systems", image), _meaning("processors", image)
    hosted = bool(re.fullmatch(r"(?:ubuntu|macos|windows)-(?:latest|slim|[\d.]++)(?:-\w++)?", image))
    if hosted and not arch:
        is_apple = system == "macos" and not re.search(r"-1[0-3]\b|-large", image)
        arch = "arm64" if is_apple else "x64"
    return replace(step, os=system, image=image, arch=arch, hosted=hosted)


def in_container(step: Step, image: str) -> Step:
    name, _, tag = image.rpartition("/")[2].partition("@")[0].partition(":")
    language = _meaning("toolchain images", name)
    toolchain = ((language, tag or "latest"),) if language else ()
    system = "windows" if re.search("windows|nanoserver", image) or step.os == "windows" else "linux"
    return replace(step, os=system, image=image.lower(), toolchain=toolchain, hosted=False)


def with_toolchain(step: Step, toolchain: Toolchain) -> Step:
    return replace(step, toolchain=tuple((dict(step.toolchain) | dict(toolchain)).items()))


def is_on(step: Step, when: When, command: Command | None) -> tuple[bool | None, str]:
    """Say whether a step gets the machine that is asked for, and else what it gets."""
    answers = []
    if when.system:
        answers.append((_has_system(step, when.system.lower(), command), step.image or "an unknown system"))
    if when.arch:
        wanted = _meaning("processors", when.arch)
        is_unsure = not (wanted and step.arch) or _is_aimed_at(command, "processors", wanted)
        answers.append(
            (step.arch == wanted or (None if is_unsure else False), step.arch or "an unknown processor")
        )
    if when.toolchain:
        name, wanted = when.toolchain
        version = version_of(step, name)
        shown = f"a version of {name} that is not known" if UNKNOWN in version else f"{name} {version}"
        answers.append((_is_version(version.lower(), wanted.lower()), shown))
    return min(answers, key=lambda each: [False, None, True].index(each[0]), default=(True, ""))


def version_of(step: Step, name: str) -> str:
    """The version of a library or a service is that of the axis which is named after it."""
    axes = (value for axis, value in step.leg if axis.lower().startswith(name) and name not in LANGUAGES)
    return dict(step.toolchain).get(name) or next(axes, UNKNOWN)


def _is_aimed_at(command: Command | None, section: str, wanted: str) -> bool:
    """A cross compiler or an emulator is told of another machine than its own."""
    words = (*command.argv, *(value for name, value in command.env if name[:2] == "GO")) if command else ()
    return wanted in _meanings(section, words)


@lru_cache(4096)
def _meanings(section: str, words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_meaning(section, part) for word in words for part in word.split("-"))


def _has_system(step: Step, wanted: str, command: Command | None) -> bool | None:
    system = _meaning("systems", wanted)
    if system and step.os and system != step.os:
        return None if _is_aimed_at(command, "systems", system) else False
    if wanted in (*_SYSTEMS, step.image):
        return bool(step.os) or None
    name, _, version = wanted.replace(" ", "-").partition("-")
    found = re.search(rf"\b{re.escape(name)}\b(?:[-:](\d[\d.]*+))?", step.image)
    if not found:
        return False if step.hosted and system else None
    return not version or (_is_version(found[1], version) if found[1] else None)


def _is_version(version: str, wanted: str) -> bool | None:
    """ "3.12" is 3.12.4, and may be "3.x" or "latest"."""
    if version == wanted or (wanted in _CHANNELS and version.startswith(wanted)):
        return True
    has, asked = _VERSION.fullmatch(version), _VERSION.fullmatch(wanted)
    if not (has and asked):
        is_channel = [each.startswith(_CHANNELS) for each in (version, wanted)]
        is_ahead = any(each.startswith(_CHANNELS[1:]) for each in (version, wanted))
        return False if is_ahead and (all(is_channel) or has or asked) else None
    own, other = has[1].split("."), asked[1].split(".")
    if own[: len(other)] == other or other == [*own, "0"]:
        return True
    return None if other[: len(own)] == own else False
