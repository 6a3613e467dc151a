"""Rows of variable-length arrays in memory-mapped shards.

A shard is `NAME.bin`, the cells' bytes one after the other, and `NAME.npy`, where each one ends.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = Mapping[str, str]  # name -> a NumPy type, or "text"
SHARD_BYTES = 1 << 28


def pack(columns: Columns, row: Mapping[str, Any]) -> list[bytes]:
    return [
        row[name].encode(errors="replace")
        if kind == "text"
        else np.array(row[name], kind).tobytes()
        for name, kind in columns.items()
    ]


class TableWriter:
    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self.shards: list[str] = []
        self.rows = 0
        self._pending, self._sizes = bytearray(), list[list[int]]()

    def add(self, cells: Sequence[bytes]) -> int:
        """Append a packed row and return its number."""
        self._pending += b"".join(cells)
        self._sizes.append([len(cell) for cell in cells])
        self.rows += 1
        if len(self._pending) >= SHARD_BYTES:
            self.flush()
        return self.rows - 1

    def flush(self) -> None:
        if self._sizes:
            shard = f"{self._name}.{len(self.shards):03}"
            (self._folder / f"{shard}.bin").write_bytes(self._pending)
            ends = np.cumsum(self._sizes, dtype="<i8").reshape(len(self._sizes), -1)
            np.save(self._folder / f"{shard}.npy", ends)
            self.shards.append(shard)
            self._pending, self._sizes = bytearray(), []


class Table:
    def __init__(self, folder: Path, shards: Sequence[str], columns: Columns) -> None:
        self._folder, self._shards, self._columns = folder, shards, columns
        self._ends = [np.load(folder / f"{shard}.npy", "r").view(np.ndarray) for shard in shards]
        self._data = [
            np.memmap(folder / f"{shard}.bin", mode="r").view(np.ndarray) for shard in shards
        ]
        for shard, ends, data in zip(shards, self._ends, self._data, strict=True):
            if ends.shape[1:] != (len(columns),) or ends[-1, -1] != len(data):
                raise ValueError(f"shard {shard} does not match its index")
        self._firsts = [0, *accumulate(map(len, self._ends))]

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._folder, self._shards, self._columns)  # a worker maps its own view

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, number: int) -> dict[str, Any]:
        shard = self.shard_of(number)
        ends, data, at = self._ends[shard], self._data[shard], number - self._firsts[shard]
        start, row = int(ends[at - 1, -1]) if at else 0, dict[str, Any]()
        for (name, kind), end in zip(self._columns.items(), ends[at].tolist(), strict=True):
            cell, start = data[start:end], end
            row[name] = cell.tobytes().decode() if kind == "text" else cell.view(kind)
        return row

    def shard_of(self, number: int) -> int:
        return bisect_right(self._firsts, number) - 1

    def lengths(self, column: str) -> NDArray[np.int64]:
        """For every row, how many items or bytes of text a cell has."""
        kind, at = self._columns[column], list(self._columns).index(column)
        sizes = [np.diff(ends.ravel(), prepend=0)[at :: ends.shape[1]] for ends in self._ends]
        item = 1 if kind == "text" else np.dtype(kind).itemsize
        return np.asarray(np.concatenate([np.zeros(0, np.int64), *sizes]) // item)
