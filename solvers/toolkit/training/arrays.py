"""Networks and training checkpoints: numpy archives that carry their kind and version."""

import math
import os
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenfold.errors import FileFormatError, StorageError
from tenfold.toolkit.system.atomic import atomic_writer

Arrays = dict[str, NDArray[Any]]
Matrix = NDArray[np.float32]

MAX_UNPACKED_BYTES = 4 << 30


def save_arrays(
    path: str | os.PathLike[str],
    kind: str,
    version: int,
    arrays: Mapping[str, NDArray[Any]],
    *,
    compress: bool = False,
) -> None:
    contents: dict[str, Any] = {**arrays, "_kind": np.array(kind), "_version": np.array(version)}
    with atomic_writer(path) as file:
        (np.savez_compressed if compress else np.savez)(file, **contents)


def load_arrays(
    path: str | os.PathLike[str], kind: str, version: int, only: str | None = None
) -> Arrays:
    """Read a file of this kind, up to this version, or `only` one array. See `check_arrays`."""
    try:
        file = open(path, "rb")  # noqa: PTH123, SIM115
    except OSError as error:
        raise StorageError(f"cannot read {path}: {error.strerror}") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("too large")
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                for name in archive.namelist()
                if only is None or name.startswith("_") or name == f"{only}.npy"
            }
        found_kind, found_version = str(arrays.pop("_kind")), int(arrays.pop("_version"))
    except Exception as error:  # zipfile, zlib and numpy's header parser each raise their own
        raise FileFormatError(f"{path} is damaged, or is not a {kind} file") from error
    if found_kind != kind:
        raise FileFormatError(f"{path} is a {found_kind[:40]!r} file, not a {kind} file")
    if not 1 <= found_version <= version:
        raise FileFormatError(f"{path} has version {found_version}; this release reads {version}")
    return arrays


def check_arrays(arrays: Arrays, layout: Mapping[str, tuple[type, tuple[int, ...]]]) -> None:
    """Make sure of each array's type and shape, which kernels take on trust."""
    for name, (dtype, shape) in layout.items():
        array = arrays.get(name)
        if array is None or array.dtype != dtype or array.shape != shape:
            raise FileFormatError(f"array {name!r} should be {np.dtype(dtype)} of shape {shape}")
        if not array.flags.c_contiguous or not np.isfinite(array).all():
            raise FileFormatError(f"array {name!r} is not finite numbers in row order")


def width_of(arrays: Arrays, name: str, step: int, most: int) -> int:
    """Return the length of an array's last axis, from which a network's other sizes follow."""
    shape = np.shape(arrays.get(name, ()))
    if not shape or shape[-1] % step or not 0 < shape[-1] <= most:
        raise FileFormatError(f"array {name!r} should be a multiple of {step} wide, up to {most}")
    return int(shape[-1])


def aligned_copy(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Copy an array to the start of a cache line, where kernels read it a fifth faster."""
    room = np.empty(weights.size + 16, np.float32)
    copy = room[-room.ctypes.data % 64 // 4 :][: weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy


def views_of(flat: NDArray[np.float32], shapes: Mapping[str, tuple[int, ...]]) -> Arrays:
    """Return a view of each of some arrays that lie end to end."""
    views, start = {}, 0
    for name, shape in shapes.items():
        views[name] = flat[start : start + math.prod(shape)].reshape(shape)
        start += math.prod(shape)
    return views


def copy_into_wider(narrow: Arrays, wide: Arrays) -> None:
    """Put each array at the start of its twin's last axis."""
    for name, array in narrow.items():
        wide[name][..., : array.shape[-1]] = array
