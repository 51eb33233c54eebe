"""Packs an array into a board, a block at a time, so that no copy of the whole is ever made."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import CellLike, Settings, Unpack, optional_cell, overrides
from ._errors import Error
from ._level import Level

# Wide values are compared with 0 in blocks that stay in the cache. Bytes are packed where they lie,
# and their blocks only give Ctrl-C a chance.
_WIDE_BLOCK_CELLS = 1 << 16
_BYTE_BLOCK_CELLS = 1 << 24
# A block of a column-major array needs some width, since the board is filled along its rows.
_LEAST_BLOCK_WIDTH = 128


def _has_masked_cells(walls: ArrayLike) -> bool:
    return any(map(np.ma.is_masked, walls if isinstance(walls, list | tuple) else [walls]))


def _checked(walls: ArrayLike) -> NDArray[Any]:
    if type(walls) is not np.ndarray and _has_masked_cells(walls):
        raise Error("the array has masked cells; say what they are, as in walls.filled(1)")
    array = np.asarray(walls)
    if array.dtype.kind not in "biufc":
        if array.ndim == 0 and not isinstance(walls, np.ndarray):
            raise TypeError(f"walls must be a dense array, not {type(walls).__name__}")
        raise TypeError(f"the array must hold numbers or bools, not {array.dtype}")
    if array.ndim != 2:
        raise Error(f"the array must be two-dimensional, but its shape is {array.shape}")
    if array.size == 0:
        raise Error(f"the array is empty: its shape is {array.shape}")
    return array


def _block_shape(array: NDArray[Any]) -> tuple[int, int]:
    rows, cols = array.shape
    cells = _BYTE_BLOCK_CELLS if array.itemsize == 1 else _WIDE_BLOCK_CELLS
    if abs(array.strides[0]) < abs(array.strides[1]):
        height = min(rows, cells // min(cols, _LEAST_BLOCK_WIDTH))
        return height, cells // height
    width = min(cols, cells)
    return cells // width, width


def _add_block(board: _core.Board, top: int, left: int, block: NDArray[Any]) -> None:
    if block.dtype.kind in "fc" and np.isnan(block).any():
        row, col = np.argwhere(np.isnan(block))[0]
        raise Error(
            f"the array holds NaN at ({top + row}, {left + col}); "
            "make it 0 for floor or any other number for a wall"
        )
    board.add_walls(top, left, block if block.itemsize == 1 else block != 0)


def from_array(
    walls: ArrayLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    **settings: Unpack[Settings],
) -> Level:
    """Make a level from a two-dimensional array in which nonzero is a wall.

    The array may have any numeric or bool dtype, byte order and strides. It is never changed or
    kept, and the level takes one bit a cell.

    Args:
        walls: Indexed as ``walls[row, col]``.
        start: ``(row, col)``, on floor. Leave it out for a map.
        goal: ``(row, col)``, on floor. Leave it out for a map.
        **settings: The level's own, such as ``rules``. Given here, they spare each later call a
            copy of the board.

    Raises:
        TypeError: If the array does not hold numbers, or a cell is not two whole numbers.
        Error: If the array is not two-dimensional, is empty or holds NaN, or if the start or the
            goal is outside it or on a wall. It is a ``ValueError``.
    """
    array = _checked(walls)
    ends = optional_cell("start", start), optional_cell("goal", goal)
    given = overrides(settings)
    rows, cols = array.shape
    board = _core.Board(rows, cols)
    if array.size <= _WIDE_BLOCK_CELLS:
        _add_block(board, 0, 0, array)
    else:
        height, width = _block_shape(array)
        for top in range(0, rows, height):
            for left in range(0, cols, width):
                _add_block(board, top, left, array[top : top + height, left : left + width])
    return Level(board.take_level(given, *ends))
