"""The trained weights. Each rule has a NumPy archive of integer tables and training metadata."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np

from wuzi.engine.core.state import LAYOUT, Array, Network
from wuzi.i18n import UserError
from wuzi.rules import Rule

TABLES = {name: LAYOUT[name] for name in Network.__annotations__}


@dataclass(frozen=True, eq=False)
class Weights:
    tables: dict[str, Array]
    about: dict[str, Any]

    @cached_property
    def digest(self) -> str:
        """Short, and different for any other weights."""
        content = b"".join(self.tables[name].tobytes() for name in TABLES)
        return hashlib.sha256(content).hexdigest()[:8]

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path, allow_pickle=False) as archive:
                tables = {name: archive[name].reshape(kind.shape) for name, kind in TABLES.items()}
                return cls(tables, json.loads(str(archive["about"])))
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise UserError("{path} is not a weights file.", path=path) from None

    def save(self, path: Path) -> None:
        tables: dict[str, Any] = {
            name: self.tables[name].astype(kind.base) for name, kind in TABLES.items()
        }
        unfinished = path.with_name(f"{path.name}.part")
        with unfinished.open("wb") as file:
            np.savez_compressed(file, about=json.dumps(self.about), **tables)
        unfinished.replace(path)


@cache
def shipped_weights(rule: Rule) -> Weights:
    return Weights.load(Path(__file__).with_name(f"{rule}.npz"))
