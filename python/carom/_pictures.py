"""Drawing levels and results."""

from __future__ import annotations

from typing import Any, TypeAlias

from . import _core
from ._arguments import INT32, optional_whole
from ._errors import Error
from ._files import PathLike, extension, replacing

# A level, and what to draw over it.
Scene: TypeAlias = tuple[_core.Level, dict[str, Any]]


class Drawable:
    """Shows as a picture in a notebook."""

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _draw(self, as_png: bool, cell_size: int | None, animate: bool) -> bytes:
        pixels = optional_whole("cell_size", cell_size, most=INT32)
        return _core.draw(*self._scene(), as_png, pixels, bool(animate))

    def to_svg(self, *, cell_size: int | None = None, animate: bool = False) -> str:
        """Return a picture, as an SVG document.

        Args:
            cell_size: In pixels, 1 to 256. The default suits the size of the board.
            animate: The pieces play the route, over and over.
        """
        return self._draw(False, cell_size, animate).decode()

    def save_picture(
        self, path: PathLike, *, cell_size: int | None = None, animate: bool = False
    ) -> None:
        """Write the picture of :meth:`to_svg` as ``.svg`` or ``.png``, whole or not at all."""
        as_png = extension(path, "a picture", ".svg", ".png") == ".png"
        with replacing(path) as file:
            file.write(self._draw(as_png, cell_size, animate))

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except Error:
            return None  # There is nothing to draw, or too much; the notebook shows the repr.
