"""Packs an array into a board, a block at a time, so that no copy of the whole is ever made."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Cell, CellLike, CellsLike, Settings, Unpack, goals, optional_cell, overrides
from ._errors import Error, InputWarning, warn
from ._level import Level

# Numbers are compared in blocks that stay in the cache. Bools are packed where they lie, and their
# blocks only give Ctrl-C a chance.
_WIDE_BLOCK_CELLS = 1 << 16
_BYTE_BLOCK_CELLS = 1 << 19
_BOOL_BLOCK_CELLS = 1 << 24
_COST_BLOCK_CELLS = 1 << 14
# A block of a column-major array needs some width, since the board is filled along its rows.
_LEAST_BLOCK_WIDTH = 128


def _has_masked_cells(walls: ArrayLike) -> bool:
    return any(map(np.ma.is_masked, walls if isinstance(walls, list | tuple) else [walls]))


def _checked(walls: ArrayLike, name: str = "walls", wall: int = 1) -> NDArray[Any]:
    if type(walls) is not np.ndarray and _has_masked_cells(walls):
        raise Error(f"the array has masked cells; say what they are, as in {name}.filled({wall})")
    array = np.asarray(walls)
    if array.dtype.kind not in "biufc":
        if array.ndim == 0 and not isinstance(walls, np.ndarray):
            raise TypeError(f"{name} must be a dense array, not {type(walls).__name__}")
        raise TypeError(f"the array must hold numbers or bools, not {array.dtype}")
    if array.ndim != 2:
        raise Error(f"the array must be two-dimensional, but its shape is {array.shape}")
    if array.size == 0:
        raise Error(f"the array is empty: its shape is {array.shape}")
    return array


def _block_shape(array: NDArray[Any], cells: int) -> tuple[int, int]:
    rows, cols = array.shape
    if abs(array.strides[0]) < abs(array.strides[1]):
        height = min(rows, cells // min(cols, _LEAST_BLOCK_WIDTH))
        return height, cells // height
    width = min(cols, cells)
    return cells // width, width


def _blocks(array: NDArray[Any], cells: int) -> Iterator[tuple[int, int, NDArray[Any]]]:
    """Each block of about so many cells, with its first row and column."""
    height, width = _block_shape(array, cells)
    for top in range(0, array.shape[0], height):
        for left in range(0, array.shape[1], width):
            yield top, left, array[top : top + height, left : left + width]


def _finish(
    board: _core.Board, given: list[tuple[str, str]], start: Cell | None, ends: list[Cell]
) -> Level:
    level = board.take_level(given, start, ends[0] if ends else None)
    return Level(level.with_goals(ends) if len(ends) > 1 else level)


def _gather_values(values: list[Any], block: NDArray[Any], walls: NDArray[Any]) -> None:
    """Adds the block's nonzero values to `values`, until that has two."""
    if block.itemsize == 1 and block.view(np.uint8).max() == 1:  # The usual case, in one pass.
        if 1 not in values:
            values.append(1)
        return
    count = np.count_nonzero(walls)
    while count and len(values) < 2:
        if not values:
            values.append(block.flat[walls.astype(bool, copy=False).argmax()])
        elif np.count_nonzero(block == values[0]) == count:
            return
        else:
            values.append(block[(block != 0) & (block != values[0])][0])


def _add_block(
    board: _core.Board, top: int, left: int, block: NDArray[Any], values: list[Any]
) -> None:
    if block.dtype.kind in "fc" and np.isnan(block).any():
        row, col = np.argwhere(np.isnan(block))[0]
        raise Error(
            f"the array holds NaN at ({top + row}, {left + col}); "
            "make it 0 for floor or any other number for a wall"
        )
    walls = block if block.itemsize == 1 else block != 0
    board.add_walls(top, left, walls)
    if block.dtype.kind != "b" and len(values) < 2:
        _gather_values(values, block, walls)


def _check_on_floor(name: str, at: Cell | None, array: NDArray[Any]) -> None:
    if at is not None and at[0] < array.shape[0] and at[1] < array.shape[1] and array[at]:
        raise Error(
            f"the {name} {list(at)} is on a wall: the array holds {array[at]} there, and nonzero "
            "is a wall. If your array marks floor or its ends so, pass only the walls, "
            "as in array == 0 or array == 1"
        )


def from_array(
    walls: ArrayLike,
    start: CellLike | None = None,
    goal: CellsLike | None = None,
    **settings: Unpack[Settings],
) -> Level:
    """Make a level from a two-dimensional array in which nonzero is a wall.

    The array may have any numeric or bool dtype, byte order and strides. It is never changed or
    kept, and the level takes one bit a cell.

    Args:
        walls: Indexed as ``walls[row, col]``.
        start: ``(row, col)``, on floor. Leave it out for a map.
        goal: ``(row, col)``, on floor, or several, of which any wins. Leave it out for a map.
        **settings: The level's own, such as ``rules``. Given here, they spare each later call a
            copy of the board.

    Raises:
        TypeError: If the array does not hold numbers, or a cell is not two whole numbers.
        Error: If the array is not two-dimensional, is empty or holds NaN, or if the start or the
            goal is outside it or on a wall. It is a ``ValueError``.

    Warns:
        InputWarning: If the array holds several nonzero values, as a map of costs or of kinds of
            cell would. An array of bools, such as ``array != 0``, says that they are all walls.
    """
    array = _checked(walls)
    first = optional_cell("start", start)
    ends = [] if goal is None else goals(goal)
    given = overrides(settings)
    rows, cols = array.shape
    board = _core.Board(rows, cols)
    values: list[Any] = []
    if array.size <= _WIDE_BLOCK_CELLS:
        _add_block(board, 0, 0, array, values)
    else:
        cells = _BYTE_BLOCK_CELLS if array.itemsize == 1 else _WIDE_BLOCK_CELLS
        for block in _blocks(array, _BOOL_BLOCK_CELLS if array.dtype.kind == "b" else cells):
            _add_block(board, *block, values)
    _check_on_floor("start", first, array)
    for end in ends:
        _check_on_floor("goal", end, array)
    level = _finish(board, given, first, ends)
    if len(values) > 1:
        one, other = values
        warn(
            InputWarning(
                f"the array holds several nonzero values, such as {one} and {other}, and all "
                f"are read as walls; say which are, as in array == {one} or array != 0, or "
                "if they are costs, use carom.from_costs"
            )
        )
    return level


def from_costs(
    costs: ArrayLike,
    start: CellLike | None = None,
    goal: CellsLike | None = None,
    **settings: Unpack[Settings],
) -> Level:
    """Make a level to walk on, from an array of what a step on to each cell costs.

    The array may have any real or bool dtype, byte order and strides. It is never changed or kept.
    The level takes from half a byte a cell, for whole costs up to 16, to 8 bytes.

    Args:
        costs: Indexed as ``costs[row, col]``. 0, ``False`` or infinity is a wall.
        start: ``(row, col)``. Leave it out for a map.
        goal: ``(row, col)``, or several, of which any wins. Leave it out for a map.
        **settings: The level's own, such as ``diagonal``. ``rules`` is ``walk``.

    Raises:
        TypeError: If the array does not hold real numbers, or a cell is not two whole numbers.
        Error: With the cell, if a cost is negative, NaN or above 1e290, or if the start or a goal
            is outside the array or on a wall.
    """
    array = _checked(costs, "costs", 0)
    if array.dtype.kind == "c":
        raise TypeError(f"costs must be real numbers, not {array.dtype}")
    first = optional_cell("start", start)
    ends = [] if goal is None else goals(goal)
    given = [("rules", "walk"), *overrides(settings)]

    board = _core.Board(*array.shape)
    for top, left, block in _blocks(array, _COST_BLOCK_CELLS):
        if block.itemsize > 8:  # A long double must not be rounded into a wall.
            is_plain = (block > 0) & (block < np.inf)
            block = np.where(is_plain, np.clip(block, 5e-324, np.finfo(float).max), block)
        _core.add_costs(board, top, left, np.require(block, np.float64, ["C", "A"]))
    return _finish(board, given, first, ends)
