"""The `kernel` decorator, which compiles a function with Numba and caches it safely on disk."""

import hashlib
import inspect
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba import types
from numpy.typing import NDArray

from wuzi.engine.core import progress
from wuzi.engine.core.checksums import delete_damaged, write_checksums
from wuzi.engine.core.records import Record, layout_of

F = TypeVar("F", bound=Callable[..., Any])
Cells = Annotated[NDArray[np.int64], "cells"]

_TYPES: dict[object, object] = {
    None: types.void,
    bool: types.boolean,
    int: types.int64,
    float: types.float64,
    Cells: types.int64[::1],
    tuple[int, int, int]: types.UniTuple(types.int64, 3),
    tuple[int, int, int, int]: types.UniTuple(types.int64, 4),
    NDArray[np.int16]: types.int16[::1],
    NDArray[np.float64]: types.float64[:, ::1],
}

# Numba checks each signed index for negative wraparound. Unsigned ones save a tenth in hot loops.
unsigned: Callable[[Any], int] = numba.uintp
# Without this cast, arithmetic on two unsigned array elements would be unsigned too.
signed: Callable[[Any], int] = numba.int64

# The cache folder is named after all the sources here. Numba checks only a kernel's own file, and
# would miss an edit to a function that the kernel calls in another.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_CACHE_HOME = Path(os.environ.get("WUZI_CACHE_DIR") or platformdirs.user_cache_dir("wuzi", False))
_CACHE = _CACHE_HOME / hashlib.sha256(_SOURCES).hexdigest()[:16]
_KERNELS = _SOURCES.count(b"\n@kernel")


@cache
def numba_type(hint: Any) -> Any:
    is_record = isinstance(hint, type) and Record in hint.__mro__
    return numba.from_dtype(layout_of(hint)) if is_record else _TYPES[hint]


def kernel(function: F) -> F:
    """Compile on first use, and always for the annotated types. Define a callee before its callers.

    With inferred signatures, or with mutual recursion, cached kernels crash on the second run.
    """
    *arguments, result = map(numba_type, inspect.get_annotations(function).values())
    signature = numba.core.typing.signature(result, *arguments)
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    options["no_rewrites"] = True  # they serve array expressions, and only slow the compiling here
    options["no_cpython_wrapper"] = function.__name__.startswith("_")  # only kernels call it
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        dispatcher = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # no folder is writable
        dispatcher = numba.njit(**options)(function)
    finally:
        numba.config.CACHE_DIR = previous
    compile_for = dispatcher.compile

    def compile_as_annotated(_inferred: object) -> object:
        delete_damaged(_cache_files(dispatcher))
        try:
            entry_point = compile_for(signature)
        except OSError:  # saving failed, as on a full disk; the retry finds it in memory
            entry_point = compile_for(signature)
        dispatcher.disable_compile()
        if not (cached := bool(dispatcher.stats.cache_hits)):
            write_checksums(_cache_files(dispatcher))
        progress.kernel_ready(_KERNELS, cached=cached)
        return entry_point

    dispatcher.compile = compile_as_annotated
    return cast(F, dispatcher)


def _cache_files(dispatcher: Any) -> list[Path]:
    """A kernel's index and its machine code, such as `table.probe-67.py311.nbi` and `.1.nbc`."""
    folder, function = dispatcher.stats.cache_path, dispatcher.py_func
    name = f"{Path(inspect.getfile(function)).stem}.{function.__name__}"
    return list(Path(folder).glob(f"{name}-*.nb[ic]")) if folder else []


def load_now(*kernels: Any) -> None:
    """Compile or load the kernels that Python calls. Their callees are cached inside them."""
    for each in kernels:
        if not each.signatures:
            each.compile(None)


def address_of_kernel(function: Any) -> int:
    """Where a kernel's machine code starts, so that a kernel compiled without it can call it."""
    load_now(function)
    (compiled,) = function.overloads.values()
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def entry_point(function: F) -> F:
    """A kernel that does not check its arguments' types, so that it accepts `as_bytes(record)`."""
    load_now(function)
    (compiled,) = cast(Any, function).overloads.values()
    return cast(F, compiled.entry_point)
