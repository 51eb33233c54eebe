"""The library on another system, against the native one."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SYSTEM_LIBRARY = r"(KERNEL32|msvcrt|ADVAPI32)\.dll|(lib(c|m|stdc\+\+|gcc_s)|ld-linux-.*)\.so\.\d"


def output_of(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def test_nodes_routes_and_seeds_are_the_same(system, native):
    expected = native.run("signature").stdout.decode()
    assert expected.count('levels: {"status":"solved"') == 8
    assert system.run("signature").stdout.decode().splitlines() == expected.splitlines()


@pytest.fixture(scope="module")
def prefix(system, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    output_of("cmake", "--install", system.build, "--prefix", folder, "--strip")
    return folder


@pytest.fixture(scope="module")
def library(system, prefix):
    return prefix / ("bin/carom_c.dll" if system.name == "windows" else "lib/libcarom_c.so")


def test_the_c_example_runs_from_an_install(system, prefix, library, tmp_path):
    paths = {
        "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
        "LD_LIBRARY_PATH": str(library.parent),
        "WINEPATH": str(library.parent),
    }
    options = {"cwd": tmp_path, "env": os.environ | paths}
    shutil.copy(ROOT / "examples/c/solve.c", tmp_path)
    flags = [f"-I{prefix}/include", f"-L{prefix}/lib", "-lcarom_c"]
    if system.name != "newest":
        flags = output_of("pkg-config", "--cflags", "--libs", "carom", **options).split()
    compiler = "clang" if system.name == "newest" else f"{system.tools}gcc"
    output_of(compiler, "solve.c", *flags, "-o", f"solve{system.suffix}", **options)
    printed = system.run(tmp_path / "solve", **options).stdout.decode().splitlines()
    assert printed == ["fewest moves: RD", "fewest walls: 2", "R: unfinished", "D: won"]


def test_it_exports_only_its_own_names(system, library):
    if system.name == "windows":
        headers = output_of(f"{system.tools}objdump", "-p", library)
        names = re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE)
    else:
        names = output_of(f"{system.tools}nm", "-D", "--defined-only", "-j", library).split()
    assert sorted(names) == ["carom_call", "carom_call_with", "carom_free"]


def test_it_needs_only_the_system(system, library):
    if system.name == "newest":
        pytest.skip("this build has the codecs")
    headers = output_of(f"{system.tools}objdump", "-p", library)
    needed = re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", headers)
    assert needed
    assert [name for name in needed if not re.fullmatch(SYSTEM_LIBRARY, name)] == []


def test_it_is_small(system, library):
    if system.name == "newest" or system.build.name.startswith("quick"):
        pytest.skip("this build is not one to ship")
    # On Windows it also holds the C++ runtime.
    runtime = 1_100_000 if system.name == "windows" else 0
    assert library.stat().st_size - runtime < 3_000_000
