"""Writing packs and edits, reading scenarios, and dealing."""

import shutil
import subprocess

import carom
import pytest

LEVELS = [carom.parse("name: One\nS.G"), carom.parse("S#G")]


def test_a_pack_is_one_file_or_a_file_for_each_level(tmp_path):
    carom.save_pack(iter(LEVELS), tmp_path / "pack.jsonl")
    assert list(carom.load_pack(tmp_path / "pack.jsonl")) == LEVELS
    carom.save_pack(LEVELS, f"{tmp_path}/maps/", format="tmj")
    assert [carom.load(file) for file in sorted(tmp_path.glob("maps/*.tmj"))] == LEVELS


def test_a_pack_that_fails_leaves_nothing(tmp_path):
    with pytest.raises(TypeError, match=r"carom\.Level"):
        carom.save_pack([*LEVELS, "SG"], tmp_path / "new/{n}.txt")
    with pytest.raises(carom.Error, match="holds one level"):
        carom.save_pack(LEVELS, tmp_path / "pack.json")
    with pytest.raises(carom.Error, match="no level"):
        carom.save_pack([], tmp_path / "pack.txt")
    assert list(tmp_path.iterdir()) == []


def test_generated_levels_keep_the_art_of_their_room(tmp_path):
    room = tmp_path / "room.tmx"
    carom.parse("X....\n.....\n.....\n....X").save(room)
    room.write_text(room.read_text().replace("</map>", "<!-- mine --></map>"))
    levels = list(carom.generate(carom.load(room), moves=4, count=2))
    carom.save_pack(levels, tmp_path / "{n}.tmx", room=room)
    assert carom.load(tmp_path / "2.tmx") == levels[1]
    assert "<!-- mine -->" in (tmp_path / "2.tmx").read_text()


def test_edits_go_into_the_users_own_file(root, tmp_path):
    file = tmp_path / "level.csv"
    file.write_text("S; 0; G; 0\n")
    legend = "0=floor,1=wall"
    carom.save_edited(carom.repair(carom.load(file, legend=legend)).level, file, legend=legend)
    assert file.read_text() == "S; 0; G; 1\n"

    project = shutil.copy(root / "examples/lakes.ldtk", tmp_path)
    carom.save_edited([carom.repair(level).level for level in carom.load_pack(project)], project)
    assert all(carom.solve(level) for level in carom.load_pack(project))


def test_saving_part_of_a_pack_over_it_is_refused(tmp_path):
    (file := tmp_path / "pack.txt").write_text("SG\n\nS.G\n")
    with pytest.raises(carom.Error, match="left as it is"):
        carom.save_edited(carom.parse("SG"), file)
    assert file.read_text() == "SG\n\nS.G\n"
    with pytest.warns(carom.InputWarning, match="afresh"):
        carom.save_edited(carom.parse("SG"), file, tmp_path / "one.txt")


def test_a_scenario_names_its_map_and_gives_x_first(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\nWW@\n")
    lines = ["0 a.map 3 2 0 0 2 0 2", "0 a.map 3 2 0 1 1 1 1", "0 a.map 3 2 0 0 0 1 1"]
    (tmp_path / "a.scen").write_text("version 1\n" + "\n".join(lines))
    queries = carom.load_scenario(tmp_path / "a.scen")
    for goal in (0, 2), (1, 1):
        query = next(queries)
        assert query.goal == goal
        assert carom.Solver(query.map).solve(query.start, query.goal).moves == query.length
    with pytest.raises(carom.Error, match=r"a\.scen:4.*water"):
        next(queries)

    (tmp_path / "list.txt").write_text("0 0 0 1\n0 1 0 2\n")
    first, second = carom.load_scenario(tmp_path / "list.txt", map=tmp_path / "a.map")
    assert first.map is second.map
    assert second[1:] == ((0, 1), (0, 2), None)


def test_deals_are_those_of_the_command(root):
    command = [root / "build/release/carom", "deal", "--seed=7", "--count=3", "--deflectors"]
    lines = subprocess.check_output([*command, "--json"], text=True).splitlines()
    assert [level.to_json() for level in carom.deal(7, count=3, deflectors=True)] == lines
    with pytest.raises(carom.Error, match="robots must be at most 5"):
        carom.deal(robots=6)
