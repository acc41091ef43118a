"""The configuration as GitLab merges it: `include`, `extends`, `default` and `!reference`."""

from __future__ import annotations

from functools import cached_property
from math import inf
from typing import Any

from msgspec import Struct

from claimcheck.config.yaml_nodes import Node, read_yaml
from claimcheck.errors import Unreadable
from claimcheck.evidence.ci.settings import mapping, strings
from claimcheck.model.ci import Gap
from claimcheck.model.source import Evidence
from claimcheck.tree.base import Tree

MAX_INCLUDES = 150  # GitLab's own limit
MAX_DEPTH = 11  # of `extends`; its own limit too
MAX_ITEMS = 2000  # of one list, with its references filled in

_MANUAL = "'when': 'manual'"
_SCANS = ("Security/", "Jobs/SAST", "Jobs/Secret", "Jobs/Dep")
_DEFAULTS = ("image", "before_script", "after_script", "tags")
_NOT_JOBS = frozenset(
    {*_DEFAULTS, "default", "include", "stages", "variables", "workflow", "services", "cache", "spec"}
)


class Value(Struct, frozen=True):
    """A value and where it is written. A mapping's `fields` may come from several files."""

    data: Any
    path: str = ""
    line: int = 1  # of its key
    start: int = 1  # of its text
    fields: dict[str, Value] = {}
    items: tuple[Value, ...] = ()

    def get(self, key: str) -> Value:
        return self.fields.get(key) or Value(None, self.path, self.line)

    def where(self, note: str) -> Evidence:
        return Evidence(self.path, self.line, note)


def _value(node: Node, path: str, line: int) -> Value:
    inner = {key: _value(child, path, node.lines[key]) for key, child in node.children.items()}
    if isinstance(node.data, dict):
        return Value(node.data, path, line, node.start, {str(key): each for key, each in inner.items()})
    data = node.text if isinstance(node.data, float) else node.data
    return Value(data, path, line, node.start, items=tuple(inner.values()))


def _merged(base: Value, over: Value) -> Value:
    """Mappings are merged key by key, and anything else is replaced."""
    if not (isinstance(base.data, dict) and isinstance(over.data, dict)):
        return over
    fields = base.fields | {key: _merged(base.get(key), each) for key, each in over.fields.items()}
    return Value({key: each.data for key, each in fields.items()}, over.path, over.line, over.start, fields)


class Configuration:
    def __init__(self, tree: Tree, path: str) -> None:
        self.gaps: list[Gap] = []
        self._tree = tree
        self._files: set[str] = set()
        self._extended: dict[str, Value] = {}
        self.top = self._file(path)
        self._text = str(self.top.data).lower()
        self.has_request_pipelines = "merge_request" in self._text

    def _file(self, path: str) -> Value:
        self._files.add(path)
        try:
            own = _value(read_yaml(path, self._tree.text(path)).root, path, 1)
        except Unreadable as refusal:
            self.gaps.append(Gap(Evidence(path, getattr(refusal, "line", None), refusal.reason)))
            return Value({}, path)
        included, listed = Value({}, path), own.get("include")
        for entry in listed.items or ([listed] if listed.data else []):
            name = entry.data if isinstance(entry.data, str) else mapping(entry.data).get("local")
            paths = self._tree.glob(name.lstrip("/")) if isinstance(name, str) and "{" not in name else []
            if not paths or "rules" in entry.fields or len(self._files) > MAX_INCLUDES:
                is_scan = str(mapping(entry.data).get("template")).startswith(_SCANS)
                unread = entry.where("includes a file that is not read")
                self.gaps.append(Gap(unread, "mentioned" if is_scan else "anything", text="security"))
                continue
            for each in paths:
                included = included if each in self._files else _merged(included, self._file(each))
        return _merged(included, own)

    def jobs(self) -> dict[str, Value]:
        names = (name for name, job in self.top.fields.items() if job.fields and name not in _NOT_JOBS)
        return {name: self._with_defaults(self._extending(name, 0)) for name in names if name[:1] != "."}

    def stage_of(self, job: Value) -> int:
        stages = [".pre", *(strings(self.top.get("stages").data) or ("build", "test", "deploy")), ".post"]
        name = str(job.get("stage").data or "test")
        return stages.index(name) if name in stages else 0

    def manual_need(self, job: Value) -> Value | None:
        """Return an entry of `needs` that is manual, or that comes at a later stage than a manual job."""
        for need in job.get("needs").items if "manual" in self._text else ():
            awaited = self._extending(str(need.get("job").data or need.data), 0)
            is_held = "needs" not in awaited.fields and self.stage_of(awaited) > self._first_manual_stage
            if is_held or _MANUAL in str(awaited.data):
                return need
        return None

    @cached_property
    def _first_manual_stage(self) -> float:
        return min(
            (self.stage_of(job) for job in self.jobs().values() if _MANUAL in str(job.data)), default=inf
        )

    def _extending(self, name: str, depth: int) -> Value:
        if name not in self._extended:
            own, base = self.top.get(name), Value({})
            for parent in strings(own.get("extends").data) if depth < MAX_DEPTH else ():
                if parent not in self.top.fields:  # it comes from a file that was not read
                    base = _merged(base, Value({}, fields={"(unread)": own.get("extends")}))
                base = (
                    _merged(base, self._extending(parent, depth + 1)) if parent in self.top.fields else base
                )
            self._extended[name] = _merged(base, own)
        return self._extended[name]

    def _with_defaults(self, job: Value) -> Value:
        inherited = job.get("inherit").get("default").data
        names = [name for name in _DEFAULTS if inherited in (None, True) or name in strings(inherited)]
        given = self.top.fields | self.top.get("default").fields
        defaults = {name: given[name] for name in names if name in given}
        return Value(job.data, job.path, job.line, job.start, defaults | job.fields)

    def flattened(self, value: Value) -> list[Value]:
        """Return the items of a list of lists. `!reference [.job, key]` is parsed as a plain list."""
        found, waiting, budget = [], [value], MAX_ITEMS
        while waiting and (budget := budget - 1):
            each = waiting.pop()
            is_path = isinstance(each.data, list) and all(isinstance(key, str) for key in each.data)
            keys = each.data if is_path else []
            if len(keys) > 1 and keys[0] in self.top.fields and keys[1] in self._extending(keys[0], 0).fields:
                target = self._extending(keys[0], 0)
                for key in keys[1:]:
                    target = target.get(key)
                waiting.append(target)
            elif isinstance(each.data, list):
                waiting += each.items[::-1]
            elif each.data is not None:
                found.append(each)
        if waiting:
            self.gaps.append(Gap(value.where(f"reading stops after {MAX_ITEMS:,} items")))
        return found
