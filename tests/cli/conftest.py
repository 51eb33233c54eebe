"""Fixtures for the tests that run the carom command."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        """Standard output as JSON Lines."""
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def row(self):
        (only,) = self.rows
        return only


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    return Path(os.environ.get("CAROM_BIN", ROOT / "build/release/carom")).resolve()


@pytest.fixture
def carom(binary, tmp_path):
    """Runs carom in the test's own folder. Standard input is text or bytes."""

    def run(*args, stdin="", **options):
        options.setdefault("cwd", tmp_path)
        done = subprocess.run(
            [binary, *map(str, args)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            timeout=300,
            check=False,
            **options,
        )
        return Run(done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture(scope="session")
def corpus():
    if "CAROM_CORPUS" not in os.environ:
        pytest.skip("CAROM_CORPUS is not set")
    return Path(os.environ["CAROM_CORPUS"]).resolve()


@pytest.fixture
def plain_build():
    """Skips a test that caps time or memory, or measures it, which the sanitizers distort."""
    if os.environ.get("CAROM_SANITIZED"):
        pytest.skip("needs a build without sanitizers")
