"""Checks of the types that callers pass. What a value means is for the library to judge."""

from __future__ import annotations

import numbers
import operator
import os
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._errors import Error

Cell: TypeAlias = tuple[int, int]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
PathLike: TypeAlias = str | os.PathLike[str]

INT32 = 2**31 - 1
INT64 = 2**63 - 1


class Settings(TypedDict, total=False):
    """The keywords that say how a level is played. They override the level's own settings."""

    rules: Literal["slide", "walk", "dig", "curling", "tilt"] | None
    arrive: Literal["stop", "touch"] | None
    edge: Literal["wall", "fall"] | None
    minimize: Literal["moves", "breaks", "distance"] | None
    max_moves: int | None
    max_breaks: int | None
    must_turn: bool | None


SETTING_KEYS = tuple(Settings.__annotations__)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = INT64) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "a whole number", value)
    number = operator.index(value)
    if number < least:
        raise Error(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise Error(f"{name} must be at most {most}, not {number}")
    return number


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


def optional_cell(name: str, value: CellLike | None) -> Cell | None:
    return None if value is None else cell(name, value)


def path_bytes(path: PathLike) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise Error("a file name cannot hold a null character")
    return encoded


def read_options(legend: str, layers: Sequence[str]) -> tuple[str, list[str]]:
    if isinstance(layers, str):
        raise wrong_type("layers", "a list of names", layers)
    return text("legend", legend), [text("a layer's name", layer) for layer in layers]


def overrides(settings: Mapping[str, object]) -> list[tuple[str, str]]:
    """The settings that are given, as a level file writes them."""
    pairs = []
    for key, value in settings.items():
        if key not in SETTING_KEYS:
            raise TypeError(f"unknown keyword {key!r}; the settings are {', '.join(SETTING_KEYS)}")
        if isinstance(value, str):
            pairs.append((key, text(key, value)))
        elif isinstance(value, bool | np.bool_):
            pairs.append((key, "true" if value else "false"))
        elif value is not None:
            pairs.append((key, str(value)))
    return pairs
