"""The installed C library, from C and C#, outside the checkout."""

import ctypes
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PRINTED = "fewest moves: RD\nfewest walls: 2\nR: unfinished\nD: won\n"


def shell(command, folder, libraries):
    paths = {"PKG_CONFIG_PATH": str(libraries / "pkgconfig"), "LD_LIBRARY_PATH": str(libraries)}
    done = subprocess.run(
        command, shell=True, cwd=folder, env=os.environ | paths, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def libraries(prefix):
    return next(prefix.rglob("libcarom_c.so")).parent


def test_the_c_example(libraries, tmp_path):
    shutil.copy(ROOT / "examples/c/solve.c", tmp_path)
    build = (
        "cc -std=c99 -Wall -Wextra -pedantic -Werror solve.c $(pkg-config --cflags --libs carom)"
    )
    assert shell(f"{build} && ./a.out", tmp_path, libraries) == PRINTED


def test_the_c_example_linked_statically(libraries, tmp_path):
    shutil.copy(ROOT / "examples/c/solve.c", tmp_path)
    flags = "$(pkg-config --cflags --libs --static carom | sed s/-lcarom_c/-l:libcarom_c.a/)"
    assert shell(f"cc solve.c {flags} && ./a.out", tmp_path, libraries) == PRINTED
    assert "carom" not in shell("readelf -d a.out", tmp_path, libraries)


def test_the_csharp_example(libraries, tmp_path):
    shutil.copytree(ROOT / "examples/csharp", tmp_path, dirs_exist_ok=True)
    printed = shell("mcs -warnaserror Solve.cs Carom.cs && mono Solve.exe", tmp_path, libraries)
    assert printed == PRINTED + "cancelled: limit\n"


def test_both_ways_into_a_game_play_the_campaign(prefix, libraries, tmp_path):
    if shutil.which("node") is None:
        pytest.skip("needs Node.js")
    files = {"json": "worlds.json", "js": "play.mjs", "c": "play.c", "sh": "steps.sh"}
    page = (ROOT / "docs/game.md").read_text()
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
        with (tmp_path / files[language]).open("a") as file:
            file.write(block)
    printed = shell(f"PATH={prefix}/bin:$PATH sh -e steps.sh", tmp_path, libraries)
    levels = map(json.loads, (tmp_path / "game.jsonl").read_text().splitlines())
    pars = [(level["name"], level["meta"]["par"]) for level in levels]
    assert len(pars) == 6
    won = re.findall(r"^(.*) won by (\w+)$", printed, re.M)
    assert [(name, len(route)) for name, route in won] == pars * 2


def test_it_exports_just_what_its_header_declares(prefix, libraries):
    declared = re.findall(
        r"^\w+\*? (carom_\w+)\(", (prefix / "include/carom/carom.h").read_text(), re.M
    )
    exported = shell("nm -D --defined-only -j libcarom_c.so", libraries, libraries).split()
    assert sorted(exported) == sorted(declared)
    assert all(rf"\n{name}\n" in (ROOT / "cmake/CLibrary.cmake").read_text() for name in declared)


@pytest.fixture(scope="module")
def call(libraries):
    library = ctypes.CDLL(libraries / "libcarom_c.so")
    library.carom_call.restype = ctypes.c_void_p

    def answer(name, **request):
        reply = ctypes.c_void_p(library.carom_call(name.encode(), json.dumps(request).encode()))
        text = ctypes.string_at(reply)
        library.carom_free(reply)
        return json.loads(text)

    return answer


LEVEL = "name: Pond\nS..#.\n.#...\n...#G\n#.#..\n"


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("solve --rules dig --to 0,4", {"rules": "dig", "to": [0, 4]}),
        (
            "solve --rules walk --all --max-solutions 1",
            {"rules": "walk", "all": True, "max_solutions": 1},
        ),
        ("solve --rules walk --hint 2", {"rules": "walk", "hint": 2}),
        ("replay --route RU", {"route": "RU"}),
        ("analyze --unique", {"unique": True}),
        ("table", {}),
        ("repair --moves 7", {"moves": 7}),
        ("connect --legend .=wall,#=floor", {"legend": ".=wall,#=floor"}),
    ],
)
def test_a_call_gives_the_line_of_its_command(call, prefix, words, options):
    name, *flags = words.split()
    command = [prefix / "bin/carom", name, "-", "--json", *flags]
    done = subprocess.run(command, input=LEVEL, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1)
    assert call(name, level=LEVEL, **options) == json.loads(done.stdout)


def test_a_picture_is_that_of_the_command(call, prefix, tmp_path):
    command = [prefix / "bin/carom", "render", "-", "-o", tmp_path / "a.svg", "--traps"]
    subprocess.run(command, input=LEVEL, text=True, check=True)
    assert call("render", level=LEVEL, traps=True)["text"] == (tmp_path / "a.svg").read_text()
    assert call("render", level=LEVEL, format="png")["base64"].startswith("iVBORw0KGgo")


def test_every_call_in_the_manual_exists(call):
    names = re.findall(
        r"^\| `(\w+)` \|",
        (ROOT / "docs/c.md").read_text().split("## Calls")[1].split("##")[0],
        re.M,
    )
    assert len(names) > 10
    for name in names:
        assert "no call named" not in call(name).get("message", "")
