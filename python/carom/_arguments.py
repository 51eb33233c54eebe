"""Checks of the types that callers pass. What a value means is for the library to judge."""

import numbers
import operator
import reprlib
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._errors import Error

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

Cell: TypeAlias = tuple[int, int]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
# One cell, or several.
CellsLike: TypeAlias = CellLike | Iterable[CellLike]
Item = TypeVar("Item")

INT32 = 2**31 - 1
INT64 = 2**63 - 1


class Settings(TypedDict, total=False):
    """The keywords that say how a level is played. Unless None, each overrides the level's own."""

    rules: Literal["slide", "walk", "dig", "curling", "tilt"] | None
    arrive: Literal["stop", "touch"] | None
    edge: Literal["wall", "fall", "wrap"] | None
    minimize: Literal["moves", "breaks", "distance", "pushes", "cost"] | None
    max_moves: int | None
    max_breaks: int | None
    must_turn: bool | None
    win: Literal["any", "all", "shape"] | None
    push: Literal["shove", "kick"] | None
    diagonal: Literal["never", "strict", "always"] | None


SETTING_KEYS = tuple(Settings.__annotations__)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = INT64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool | np.bool_):
        raise wrong_type(name, "a whole number", value)
    if number < least:
        raise Error(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise Error(f"{name} must be at most {most}, not {number}")
    return number


def optional_whole(name: str, value: SupportsIndex | None, most: int = INT64) -> int | None:
    return None if value is None else whole(name, value, most=most)


def real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    return float(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    if not value.isascii():
        value.encode()  # A lone surrogate fails here, with its place.
    return value


def several(name: str, values: Iterable[Item]) -> Iterable[Item]:
    if isinstance(values, (str, bytes)) or not hasattr(values, "__iter__"):
        raise wrong_type(name, "a list or another iterable", values)
    return values


def cell(name: str, value: CellLike) -> Cell:
    try:
        first, second = value[0], value[1]
        row, col = operator.index(first), operator.index(second)
        is_pair = len(value) == 2
    except (TypeError, LookupError):
        is_pair = False
    if not is_pair:
        raise wrong_type(name, "two whole numbers, (row, col)", value)
    if not (0 <= row <= INT32 and 0 <= col <= INT32):
        raise Error(f"{name} ({row}, {col}) is outside the board; a cell is (row, col), from 0")
    return row, col


def cells(name: str, value: Any) -> list[Cell]:
    """One cell, or any number of them."""
    if type(value) is tuple and value and type(value[0]) is int:  # The usual case, quickly.
        return [cell(name, value)]
    if isinstance(value, (str, bytes)) or not hasattr(value, "__iter__"):
        return [cell(name, value)]
    items = value.tolist() if isinstance(value, np.ndarray) else list(value)
    if not isinstance(items, list) or (items and not hasattr(items[0], "__len__")):
        return [cell(name, value)]
    return [cell(name, item) for item in items]


def goals(value: CellsLike) -> list[Cell]:
    if found := cells("goal", value):
        return found
    raise Error("goal is empty; give a cell, (row, col), or a list of them")


def optional_cell(name: str, value: CellLike | None) -> Cell | None:
    return None if value is None else cell(name, value)


def read_options(legend: str, layers: Sequence[str]) -> tuple[str, list[str]]:
    names = [text("a layer's name", layer) for layer in several("layers", layers)]
    return text("legend", legend), names


def _as_written(key: str, value: Any) -> str:
    if key in ("max_moves", "max_breaks"):
        return str(whole(key, value))
    if key != "must_turn":
        return text(key, value)
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(key, "True or False", value)
    return "true" if value else "false"


def overrides(settings: Mapping[str, object]) -> list[tuple[str, str]]:
    """The settings that are given, as a level file writes them."""
    pairs = []
    for key, value in settings.items():
        if key not in SETTING_KEYS:
            raise TypeError(f"unknown keyword {key!r}; the settings are {', '.join(SETTING_KEYS)}")
        if value is not None:
            pairs.append((key, _as_written(key, value)))
    return pairs
