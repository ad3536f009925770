"""The trained weights. Each rule has a NumPy archive of integer tables and training metadata."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile
from zlib import error as BadCompression  # noqa: N812

import numpy as np

from wuzi.engine.core.evaluation import judge_by_network
from wuzi.engine.core.jit import address_of_kernel
from wuzi.engine.core.network import Network, window_numbers
from wuzi.engine.core.policy import score_by_network
from wuzi.engine.core.records import Array, Record, address_of, layout_of, new_record
from wuzi.engine.core.state import State
from wuzi.i18n import UserError
from wuzi.rules import Rule

FORMAT = 2
"""A file of the first format does not say which it is."""


def tables_of(version: int = FORMAT) -> dict[str, np.dtype[Any]]:
    """The name, element and shape of each table that a file holds."""
    if version == FORMAT:
        layout = layout_of(Network)
    else:
        from wuzi.engine.weights.first_format import Stored

        layout = layout_of(Stored)
    return {name: layout[name] for name in layout.names or () if name != "window_numbers"}


@dataclass(frozen=True, eq=False)
class Weights:
    tables: dict[str, Array]
    about: dict[str, Any]
    version: int = FORMAT

    @cached_property
    def digest(self) -> str:
        """Short, and different for any other weights."""
        content = b"".join(self.tables[name].tobytes() for name in tables_of(self.version))
        return hashlib.sha256(content).hexdigest()[:8]

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path, allow_pickle=False) as archive:
                version = int(archive.get("format", 1))
                if version > FORMAT:
                    raise UserError("{path} was made by a newer release of wuzi.", path=path)
                tables = {
                    name: archive[name].reshape(kind.shape).astype(kind.base, casting="equiv")
                    for name, kind in tables_of(version).items()
                }
                weights = cls(tables, json.loads(str(archive["about"])), version)
        except UserError:
            raise
        except (BadCompression, BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise UserError("{path} is not a weights file.", path=path) from None
        _ = weights._loaded  # so that no move's time goes into compiling the first format
        return weights

    def save(self, path: Path) -> None:
        tables: dict[str, Any] = {
            name: self.tables[name].astype(kind.base)
            for name, kind in tables_of(self.version).items()
        }
        unfinished = path.with_name(f"{path.name}.part")
        with unfinished.open("wb") as file:
            np.savez_compressed(file, format=self.version, about=json.dumps(self.about), **tables)
        unfinished.replace(path)

    def lend_to(self, state: State) -> None:
        """Let a search use these tables. The caller must hold the weights meanwhile."""
        tables, state.judge, state.policy = self._loaded
        state.network, state.has_layers = address_of(tables), self.version > 1
        state.values[:] = 0

    @cached_property
    def _loaded(self) -> tuple[Record, int, int]:
        if self.version == FORMAT:
            network = new_record(Network)
            for name, table in (self.tables | {"window_numbers": window_numbers()}).items():
                getattr(network, name)[:] = table
            return network, address_of_kernel(judge_by_network), address_of_kernel(score_by_network)
        from wuzi.engine.weights.first_format import judge, load_tables, score_moves

        return load_tables(self.tables), address_of_kernel(judge), address_of_kernel(score_moves)


def shipped_path(rule: Rule) -> Path:
    return Path(__file__).with_name(f"{rule}.npz")


@cache
def shipped_weights(rule: Rule) -> Weights:
    return Weights.load(shipped_path(rule))
