"""Builds a user's project outside the tree."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_consumer(folder, *options):
    source = shutil.copytree(ROOT / "tests/consumer", folder / "source")
    run("cmake", "-S", source, "-B", folder / "build", "-G", "Ninja", *options)
    run("cmake", "--build", folder / "build")
    return run(folder / "build/consumer")


def test_find_package(prefix, tmp_path):
    assert build_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}") == "RD\n2\n"


def test_the_installed_command_runs(prefix):
    assert run(prefix / "bin/carom", "--version").startswith("carom ")


@pytest.mark.skipif(not os.environ.get("CI"), reason="compiles the library again; set CI to run it")
def test_add_subdirectory_with_only_the_core_libraries(tmp_path):
    output = build_consumer(tmp_path, f"-DCAROM_SOURCE={ROOT}", "-DCAROM_CODECS=OFF")
    assert output == "RD\n2\n"
