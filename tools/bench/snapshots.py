"""Writes workloads as lists, in the key order of `kubectl get`."""

import functools
import json
import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tools.bench.workloads import Workload
from tools.kube.objects import Object
from tools.lifecycle import replacing

PLAIN_SCALAR = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[A-Za-z/][\w./@:-]*|\d+(m|Mi|Gi)")


@dataclass(frozen=True)
class Snapshots:
    folder: Path
    workloads: dict[str, Workload]

    def get(self, name: str) -> Path:
        """The file of a name such as `limit.yaml`, written unless it is there already."""
        path = self.folder / name
        if not path.exists():
            print(f"writing {path}", file=sys.stderr)
            render = as_yaml if path.suffix == ".yaml" else as_json
            with replacing(path) as partial, partial.open("w") as out:
                out.writelines(render(self.workloads[path.stem]()))
        return path


def as_json(objects: Iterable[Object]) -> Iterator[str]:
    yield '{"apiVersion": "v1", "items": ['
    for index, obj in enumerate(objects):
        yield (",\n" if index else "\n") + json.dumps(obj, sort_keys=True)
    yield '], "kind": "List"}\n'


def as_yaml(objects: Iterable[Object]) -> Iterator[str]:
    """PyYAML takes minutes over the largest workload."""
    yield "apiVersion: v1\nitems:\n"
    yield from (list_item(obj, "") for obj in objects)
    yield 'kind: List\nmetadata:\n  resourceVersion: ""\n'


def scalar(value: object) -> str:
    return value if isinstance(value, str) and PLAIN_SCALAR.fullmatch(value) else json.dumps(value)


def list_item(item: object, indent: str) -> str:
    text = mapping(item, indent + "  ").lstrip() if isinstance(item, dict) else scalar(item) + "\n"
    return f"{indent}- {text}"


def mapping(fields: Object, indent: str) -> str:
    # Replicas repeat most of their fields, and marshal is the cheapest way to make those a cache key.
    return "".join([field(key, marshal.dumps(fields[key]), indent) for key in sorted(fields)])


@functools.lru_cache(maxsize=4096)
def field(key: str, marshalled: bytes, indent: str) -> str:
    value = marshal.loads(marshalled)
    if value and isinstance(value, dict):
        return f"{indent}{key}:\n" + mapping(value, indent + "  ")
    if value and isinstance(value, list):
        return f"{indent}{key}:\n" + "".join(list_item(item, indent) for item in value)
    return f"{indent}{key}: {scalar(value)}\n"
