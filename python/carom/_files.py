"""File names, and writing a file whole or not at all."""

from __future__ import annotations

import contextlib
import errno
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TypeAlias

from ._errors import Error

PathLike: TypeAlias = str | os.PathLike[str]


def encoded(path: PathLike) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise Error("a file name cannot hold a null character")
    return name


def _check_access(path: PathLike, mode: int) -> None:
    """Raises the OSError that Python programs expect, where the library would raise Error."""
    os.stat(path)
    if not os.access(path, mode):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))


def _check_not_a_folder(path: PathLike) -> None:
    if os.path.isdir(path):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))


def readable(path: PathLike) -> bytes:
    name = encoded(path)
    _check_not_a_folder(path)
    _check_access(path, os.R_OK)
    return name


def writable(path: PathLike) -> bytes:
    name = encoded(path)
    _check_not_a_folder(path)
    _check_access(path if os.path.exists(path) else os.path.dirname(path) or ".", os.W_OK)
    return name


def extension(path: PathLike, what: str, *known: str) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise Error(f"{what}'s name must end in {' or '.join(known)}", os.fspath(path))
    return suffix


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Gives a draft beside the file, which takes its place if nothing is raised."""
    writable(path)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise Error("the output must be a regular file", os.fspath(path))
    draft = target.with_name(f".carom-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
