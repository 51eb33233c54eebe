"""-o of the commands that edit or report on levels."""

import subprocess

import pytest

BITS = ["--legend", "0=floor,1=wall"]
MAP = "type octile\nheight 1\nwidth 3\nmap\n.T.\n"
EDITS = [
    ("a.txt", "Level 1\nS#G\n\nLevel 2\nS.G\n", "Level 1\nS.G\n\nLevel 2\nS.G\n", []),
    ("a.txt", "#1\r\nR.G\r\n\r\n#2\r\nRDG\r\n", "#1\r\nR.G\r\n\r\n#2\r\nR.G\r\n", []),
    ("a.csv", "S,1,G\n\nG,1,S\n", "S,0,G\n\nG,0,S\n", BITS),
    ("a.py", 'grid = ["S#G"]\n', 'grid = ["S.G"]\n', []),
    ("a.py", 'grid: list[str] = ["S # G"]\n', 'grid: list[str] = ["S . G"]\n', []),
    ("a.md", "# Cave\n\n```\nS#G\n```\nEnjoy it\n", "# Cave\n\n```\nS.G\n```\nEnjoy it\n", []),
    ("a.dat", "1 3\ns#g\n", "1 3\ns.g\n", []),
    ("a.json", '[{"grid":["S#G"]},{"grid":["S##G"]}]', '[{"grid":["S.G"]},{"grid":["S..G"]}]', []),
]


@pytest.mark.parametrize("command", ["repair", "connect"])
@pytest.mark.parametrize(("name", "before", "after", "flags"), EDITS)
def test_only_the_edited_cells_change(carom, tmp_path, command, name, before, after, flags):
    (tmp_path / name).write_bytes(before.encode())
    assert carom(command, name, "-o", name, *flags).code == 0
    assert (tmp_path / name).read_bytes() == after.encode()
    piped = carom(command, "-", "-o", "-", *flags, stdin=before)
    assert (piped.code, piped.out) == (0, after)
    assert [file.name for file in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("name", "before", "after", "flags"),
    [("b.map", MAP, MAP.replace("T", "."), []), ("b.csv", "0;1;0\n", "0;0;0\n", BITS)],
)
def test_standard_input_is_patched(carom, tmp_path, name, before, after, flags):
    assert carom("connect", "-", "-o", name, *flags, stdin=before).code == 0
    assert (tmp_path / name).read_text() == after


def test_a_tiled_map_on_standard_input_keeps_its_art(carom, tmp_path):
    assert carom("convert", "-", "-o", "a.tmx", stdin="S#G").code == 0
    marked = (tmp_path / "a.tmx").read_text().replace("</map>", "<!-- mine --></map>")
    assert carom("repair", "-", "-o", "b.tmx", stdin=marked).code == 0
    assert "<!-- mine -->" in (tmp_path / "b.tmx").read_text()
    assert carom("convert", "b.tmx", "-o", "-").out == "S.G\n"


def test_settings_go_above_each_grid_but_never_into_source_code(carom):
    pack = "Level 1\nS#G\nLevel 2\n\narrive: stop\nS.G\n"
    run = carom("repair", "-", "-o", "-", "--arrive", "touch", stdin=pack)
    assert run.out == "Level 1\narrive: touch\nS.G\nLevel 2\n\narrive: touch\nS.G\n"
    run = carom("repair", "-", "-o", "-", "--arrive", "touch", stdin='g = ["S#G"]')
    assert run.out == 'g = ["S.G"]'
    assert "no place for settings" in run.err


def test_what_cannot_be_patched_is_told_and_never_replaces_the_input(carom, tmp_path):
    text = "Level 1\nS.#G\n"
    (tmp_path / "a.txt").write_text(text)
    run = carom("repair", "a.txt", "--from", "0,1", "-o", "b.txt")
    assert (run.code, (tmp_path / "b.txt").read_text()) == (0, ".S.G\n")
    assert "b.txt is written afresh" in run.err
    for flags in [["--from", "0,1"], ["b.txt"]]:
        run = carom("repair", "a.txt", *flags, "-o", "a.txt")
        assert (run.code, (tmp_path / "a.txt").read_text()) == (2, text)
        assert "another name" in run.err


def test_a_scaled_picture_is_never_replaced_by_a_thumbnail(carom, tmp_path, root):
    picture = (root / "examples/maze.png").read_bytes()
    (tmp_path / "m.png").write_bytes(picture)
    assert carom("connect", "m.png", "-o", "m.png").code == 2
    assert (tmp_path / "m.png").read_bytes() == picture
    run = carom("connect", "m.png", "-o", "n.png")
    assert run.code == 0
    assert "one pixel a cell" in run.err
    run = carom("connect", "n.png", "-o", "n.png")
    assert (run.code, run.err) == (0, "")


def test_standard_output_takes_one_thing(carom, tmp_path):
    for command in ["repair", "connect"]:
        run = carom(command, "-", "-o", "-", "--json", stdin="S#G")
        assert (run.code, run.out) == (2, "")
        run = carom(command, "-", "-o", "-", stdin="SXG")
        assert (run.code, run.out) == (1, "")
    assert carom("analyze", "-", "-o", "-", "--json", stdin="S.G").row["moves"] == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["r.svg", "r.PNG", "r.tmx", "r.csv"])
def test_a_report_is_no_picture_or_level(carom, tmp_path, name):
    run = carom("analyze", "-", "-o", name, stdin="S.G")
    assert (run.code, list(tmp_path.iterdir())) == (2, [])
    assert "--picture" in run.err


def test_a_report_that_lacks_a_level_is_not_saved(carom, tmp_path):
    run = carom("analyze", "-", "--json", "-o", "r.jsonl", stdin="S.G\n\nS?G\n")
    assert (run.code, list(tmp_path.iterdir())) == (2, [])
    assert "r.jsonl was not written" in run.err


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["repair", "-", "--moves", 5, "--max-moves", 3], "--max-moves allows only 3"),
        (["analyze", "-", "--moves", "5..", "--max-moves", 3], "--max-moves allows only 3"),
        (["generate", "--size", "5x5", "--moves", 3, "--queries", "x"], "--queries"),
        (["repair", "-", "-o", "n.png", "--picture", "./n.png"], "replace the level"),
        (["connect", "-", "-o", "n.png", "--picture", "n.png"], "replace the level"),
        (
            ["generate", "--size", "5x5", "--moves", 3, "-o", "n.png", "--picture", "n.png"],
            "replace",
        ),
    ],
)
def test_flags_that_clash(carom, tmp_path, args, cause):
    run = carom(*args, stdin="S.G")
    assert (run.code, run.out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in run.err


def test_a_picture_that_fails_is_an_error_in_json(carom, tmp_path):
    (tmp_path / "full.svg").symlink_to("/dev/full")
    flags = ["--board-only", "--json", "-o", "full.svg"]
    (tmp_path / "one.txt").write_text("S.G\n")
    run = carom("render", "one.txt", *flags)
    assert (run.code, run.row["status"]) == (2, "error")
    run = carom("render", "one.txt", "one.txt", *flags)
    assert (run.code, run.rows[-1]["status"], run.rows[-1]["file"]) == (2, "error", "full.svg")


def test_a_trap_under_the_start_is_drawn_over_the_piece(carom, tmp_path):
    assert carom("render", "-", "--traps", "-o", "a.svg", stdin="SXG").code == 0
    svg = (tmp_path / "a.svg").read_text().lower()
    assert "#d92d3a" in svg[svg.index(">s</text>") : svg.index(">bedrock</text>")]


@pytest.mark.parametrize(
    "args",
    [
        ["render", "-", "-o", "a.png"],
        ["solve", "-", "--picture", "a.png"],
        ["convert", "-", "-o", "a.png"],
        ["convert", "a.png", "-o", "a.png"],
        ["analyze", "-", "-o", "link.txt"],
    ],
)
def test_a_picture_is_not_replaced_by_what_is_made_from_it(binary, tmp_path, root, args):
    picture = (root / "examples/maze.png").read_bytes()
    (tmp_path / "a.png").write_bytes(picture)
    (tmp_path / "link.txt").symlink_to("a.png")
    with (tmp_path / "a.png").open("rb") as source:
        run = subprocess.run(
            [binary, *args], stdin=source, cwd=tmp_path, capture_output=True, check=False
        )
    assert (run.returncode, (tmp_path / "a.png").read_bytes()) == (2, picture)
    assert b"another name" in run.stderr


SIDE_FILES = {
    "a.tmx": '<map tilewidth="8" tileheight="8" width="3" height="1">'
    '<tileset firstgid="1" source="art/set.json"/>'
    '<imagelayer><image source="sky.png"/></imagelayer>'
    '<layer width="3" height="1"><data encoding="csv">1,0,2</data></layer></map>',
    "art/set.json": '{"name": "set", "image": "set.png",'
    ' "tiles": [{"id": 0, "type": "start"}, {"id": 1, "type": "goal"}]}',
    "art/set.png": "tiles",
    "sky.png": "sky",
    "b.map": MAP.replace("T", "."),
    "b.scen": "version 1\n0\tb.map\t3\t1\t0\t0\t2\t0\t2\n",
    "ends.txt": "0 0 0 2\n",
    "ends.svg": "0 0 0 2\n",
}


@pytest.mark.parametrize(
    "args",
    [
        ["render", "a.tmx", "-o", "art/set.png"],
        ["solve", "a.tmx", "--picture", "sky.png"],
        ["repair", "a.tmx", "-o", "art/set.json"],
        ["analyze", "a.tmx", "-o", "art/set.json"],
        ["convert", "a.tmx", "-o", "art/set.json"],
        ["convert", "a.tmx", "-o", "a.tmx"],
        ["convert", "b.scen", "--board-only", "-o", "b.map"],
        ["analyze", "b.map", "--queries", "ends.txt", "-o", "ends.txt"],
        ["solve", "b.map", "--queries", "ends.svg", "--picture", "ends.svg"],
        ["generate", "--room", "a.tmx", "--moves", "1", "-o", "art/set.json"],
    ],
)
def test_what_the_input_needs_is_not_replaced(carom, tmp_path, args):
    (tmp_path / "art").mkdir()
    for name, text in SIDE_FILES.items():
        (tmp_path / name).write_text(text)
    run = carom(*args)
    assert (run.code, (tmp_path / args[-1]).read_text()) == (2, SIDE_FILES[args[-1]])
    assert "left as it is" in run.err
    other = tmp_path / ("other" + (tmp_path / args[-1]).suffix)
    other.write_text("old")
    assert carom(*args[:-1], other).code == 0
