"""The build under test is CAROM_BUILD, for CAROM_SYSTEM. scripts/lib/test-portable sets both."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class System:
    name: str
    build: Path
    emulator: tuple[str, ...] = ()
    # What the names of its compiler and binary tools start with.
    tools: str = ""
    suffix: str = ""

    def run(self, program, *args, stdin=b"", **options):
        command = [*self.emulator, f"{self.build / program}{self.suffix}", *args]
        options["input" if isinstance(stdin, bytes) else "stdin"] = stdin
        return subprocess.run(command, capture_output=True, check=False, **options)


@pytest.fixture(scope="session")
def native():
    return System("native", ROOT / "build/release")


@pytest.fixture(scope="session")
def system():
    name, build = os.environ["CAROM_SYSTEM"], Path(os.environ["CAROM_BUILD"])
    if name == "windows":
        return System(name, build, ("wine",), "x86_64-w64-mingw32-", ".exe")
    if name == "arm64":
        emulator = ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
        return System(name, build, emulator, "aarch64-linux-gnu-")
    return System(name, build)
