"""A matrix of systems or versions whose legs all get the same machine."""

import re
from collections.abc import Iterator

from claimcheck.cache.remember import per_file
from claimcheck.config.yaml_nodes import read_yaml
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.settings import mapping, strings
from claimcheck.model.gates import IdleCheck
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

_AXIS = r"os|platform|runner|(?:python|node|go|rust|java|ruby|php|dotnet)(?:[-_]version)?|toolchain"
_DECLARED = re.compile(rf"(?m)^ {{4,}}+({_AXIS}):(?: \[|\s*+$)")


def unused_axes(tree: Tree, path: str) -> tuple[IdleCheck, ...]:
    try:
        return _unused(tree, path)
    except Unreadable:
        return ()


@per_file
def _unused(path: str, data: bytes) -> tuple[IdleCheck, ...]:
    text = data.decode(errors="replace")
    names = _DECLARED.findall(text)
    uses = "\n".join(line for line in text.split("\n") if not line.lstrip(" -").startswith(("name:", "#")))
    # Most workflows use each axis as often as they declare it, and need not be parsed.
    if "matrix:" not in text or all(uses.count(f"matrix.{name}") >= names.count(name) for name in names):
        return ()
    return tuple(_of_jobs(path, text))


def _of_jobs(path: str, text: str) -> Iterator[IdleCheck]:
    document = read_yaml(path, text)
    for name, job in mapping(mapping(document.data).get("jobs")).items():
        matrix = mapping(mapping(mapping(job).get("strategy")).get("matrix"))
        listed = job["steps"] if matrix and isinstance(job.get("steps"), list) else ()
        steps = [mapping(step) | {"name": ""} for step in listed]
        rest = str([mapping(job) | {"name": "", "strategy": "", "steps": steps}]).lower()
        # `include` may give each value others that are used in its place.
        if "include" in matrix or re.search(r"matrix(?!\.)", rest):
            continue
        for axis, values in matrix.items():
            if re.fullmatch(_AXIS, axis) and len(strings(values)) > 1 and f"matrix.{axis}" not in rest:
                note = f"job {name} never uses matrix.{axis}, so its legs all test the same thing"
                line = document.line("jobs", name, "strategy", "matrix", axis)
                yield IdleCheck("matrix", f"{name}: {axis}", Evidence(path, line, note))
