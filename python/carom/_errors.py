"""The exceptions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._level import Level


class Error(ValueError):
    """Bad input. The parts of its place that are unknown are ``None``.

    Attributes:
        message: The cause and, where there is one, the mend.
        file: The file that was being read.
        line: Counts from 1.
        column: Counts from 1.
    """

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message, file, line, column)
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class LimitError(RuntimeError):
    """A limit ended a call whose result has no ``status`` with which to say so.

    Attributes:
        levels: What :func:`generate` had made by then.
    """

    def __init__(self, message: str, levels: Sequence[Level] = ()) -> None:
        super().__init__(message)
        self.levels = list(levels)
