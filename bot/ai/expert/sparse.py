"""The pegging tables in memory. Most of their rows are for positions that never arise, and hold zeros."""

from typing import IO

import numpy as np

from bot.ai.expert.hands import Array

_CHUNK = 1 << 16  # rows that are unpacked at a time


class SparseRows:
    """A saved table of pairs, holding the values of only the rows that are not zero.

    Each 64 rows have a word with a bit for each that is held. Most words are zero too, and share one place.
    """

    def __init__(self, npy: IO[bytes]) -> None:
        np.lib.format.read_magic(npy)
        (length, width), _, dtype = np.lib.format.read_array_header_1_0(npy)
        whole_row = np.dtype(f"u{width * dtype.itemsize}")
        bits = np.zeros(-(-length // 64) * 8, np.uint8)
        values = [np.zeros(1, whole_row)]
        for start in range(0, length, _CHUNK):
            rows = np.frombuffer(npy.read(_CHUNK * whole_row.itemsize), whole_row)
            packed = np.packbits(used := rows != 0, bitorder="little")
            bits[start // 8 : start // 8 + len(packed)] = packed
            values.append(rows[used])
        # The first of the values is the row of zeros.
        self._values = np.concatenate(values).view(dtype).reshape(-1, width)
        words = bits.view("<u8")
        held = np.flatnonzero(words)
        self._words = np.insert(words[held], 0, 0)
        self._places = np.zeros(len(words), np.min_scalar_type(len(held)))
        self._places[held] = np.arange(1, len(self._words))
        # For each word, where the next word's values begin.
        self._ends = np.bitwise_count(self._words).cumsum(dtype=np.int32) + 1

    def __getitem__(self, rows: Array) -> Array:
        rows = rows.astype(np.int64, copy=False)
        word = self._places.take(rows >> 6, mode="clip").astype(np.intp)
        from_here = self._words.take(word, mode="clip") >> (rows & 63).view(np.uint64)
        index = self._ends.take(word, mode="clip") - np.bitwise_count(from_here)
        values: Array = self._values.take(index * (from_here & 1).view(np.int64), axis=0)
        return values


def look_up(table: Array | SparseRows, rows: Array) -> Array:
    """The pairs in these rows of either kind of table. A row out of range gives any pair."""
    return table[rows] if isinstance(table, SparseRows) else table.take(rows, axis=0, mode="clip")
