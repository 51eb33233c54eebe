"""LDtk projects: reading them as packs, and patching them."""

import copy
import json

import pytest

POND = ["S..#..", "......", "....G#", "#.O..."]
LAKE = ["S.....", "......", "...G..", "......"]


@pytest.fixture
def project(root):
    return json.loads((root / "examples/lakes.ldtk").read_text())


@pytest.fixture
def read(carom, tmp_path):
    def levels(project, *args):
        (tmp_path / "game.ldtk").write_text(json.dumps(project))
        return carom("convert", "game.ldtk", "-o", "-", "--format", "jsonl", *args)

    return levels


def things(project, level=0):
    return project["levels"][level]["layerInstances"][0]["entityInstances"]


def board(project, level=0):
    return project["levels"][level]["layerInstances"][-1]


def add_entity(project, kind, px, size=(16, 16), pivot=(0, 0), tags=(), **fields):
    things(project).append(
        {"__identifier": kind, "px": px, "width": size[0], "height": size[1], "__pivot": pivot}
        | {"__tags": tags, "fieldInstances": as_fields(fields)}
    )


def as_fields(fields):
    return [{"__identifier": name, "__value": value} for name, value in fields.items()]


def name_values(project, *names):
    values = [{"value": n + 1, "identifier": name} for n, name in enumerate(names)]
    project["defs"]["layers"][1]["intGridValues"] = values


def add_layer(project, name, value_name, cells, **changes):
    """An IntGrid layer above the board."""
    values = [{"value": 1, "identifier": value_name}]
    definition = {"__type": "IntGrid", "identifier": name, "intGridValues": values}
    project["defs"]["layers"].append(definition)
    layer = board(project) | {"__identifier": name, "intGridCsv": cells} | changes
    project["levels"][0]["layerInstances"].insert(1, layer)


def save_apart(project, folder):
    """As LDtk does when it saves levels to separate files."""
    project = copy.deepcopy(project)
    (folder / "game").mkdir()
    for level in project["levels"]:
        file = f"game/{level['identifier']}.ldtkl"
        (folder / file).write_text(json.dumps(level))
        level.update(layerInstances=None, externalRelPath=file)
    (folder / "game.ldtk").write_text(json.dumps(project))


def test_a_project_is_a_pack(carom, root):
    done = carom("solve", "-", "--json", stdin=(root / "examples/lakes.ldtk").read_text())
    assert [(row["name"], row.get("route")) for row in done.rows] == [
        ("Pond", "DR"),
        ("Lake", None),
    ]
    assert done.err == ""


def test_worlds_name_their_levels(read, project):
    pond, lake = project.pop("levels")
    project["worlds"] = [
        {"identifier": "A", "levels": [pond]},
        {"identifier": "B", "levels": [lake]},
    ]
    rows = read(project).rows
    assert [(row["name"], row["grid"]) for row in rows] == [("A/Pond", POND), ("B/Lake", LAKE)]


@pytest.mark.parametrize(
    ("names", "legend", "row"),
    [
        (("Walls", "Rough"), "", "#._..."),
        (("rock", "water"), "rock=wall,water=pit", "#.O..."),
        ((None, None), "1-2=wall", "#.#..."),
        (("wall", "pit"), "Board:2=gem", "#.*..."),
        (("wall", "moss"), "other=floor", "#....."),
        (("wall", "Arrow_left"), "", "#.<..."),
        (("wall", "floor"), "empty=rough", "#_.___"),
    ],
)
def test_values_take_their_meaning_from_names_or_the_legend(read, project, names, legend, row):
    name_values(project, *names)
    level = read(project, "--legend", legend).rows[0]
    assert level["grid"][3] == row


def test_a_value_with_no_meaning_is_refused(read, project):
    name_values(project, None, "ladder")
    done = read(project)
    assert done.code == 2
    assert "no meaning: Board:1, ladder" in done.err
    assert "'Solid' matches nothing" in read(project, "--legend", "Solid=wall,other=floor").err


def test_entities_lie_where_ldtk_shows_them(read, project):
    things(project).clear()
    add_entity(project, "Hero", [8, 32], size=(24, 40), pivot=(0.5, 1))
    add_entity(project, "Goal__Rough", [88, 8], pivot=(0.5, 0.5))
    add_entity(project, "Rocks", [48, 48], size=(48, 16), tags=["solid"])
    add_entity(project, "Lamp", [0, 0])
    project["defs"]["entities"].append({"identifier": "Hero", "tags": ["solid"]})
    done = read(project, "--legend", "Hero=start,solid=bedrock")
    assert done.rows[0]["grid"] == ["...#._", "S.....", ".....#", "#.OXXX"]
    assert done.rows[0]["goals"][0]["at"] == [0, 5]
    assert "left out the entities Lamp" in done.err


def test_fields_name_pieces_doors_and_settings(read, project):
    things(project).clear()
    add_entity(project, "Start", [0, 0], Color="Red")
    add_entity(project, "Start_blue", [16, 0])
    add_entity(project, "Goal", [0, 16], colour="red")
    add_entity(project, "Key", [16, 16], name="gold")
    add_entity(project, "Door_gold", [32, 16])
    project["levels"][0]["fieldInstances"] = as_fields(
        {"Rules": "Walk", "max_moves": 9, "edge": None}
    )
    level = read(project).rows[0]
    assert level["pieces"] == {"blue": [0, 1], "red": [0, 0]}
    assert level["goals"] == [{"at": [1, 0], "piece": "red"}]
    assert [level["tiles"][tile] for tile in level["grid"][1][1:3]] == [
        {"key": "gold"},
        {"door": "gold"},
    ]
    assert (level["rules"], level["max_moves"]) == ("walk", 9)


def test_the_top_layer_counts_and_layers_can_be_chosen(read, project):
    add_layer(project, "Pits", None, [0, 1, 0, 1] + [0] * 20)
    assert read(project).rows[0]["grid"][0] == "SO.O.."
    assert read(project, "--layer", "Board").rows[0]["grid"] == POND
    assert "could hide a wall" in read(project, "--legend", "empty=pit,other=floor").err
    assert "there are Things, Board, Pits" in read(project, "--layer", "Bord").err


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda p: board(p)["intGridCsv"].pop(), "is 4x6, but has 23 values"),
        (lambda p: board(p).update(__cWid=2**40, __cHei=2**40), "but has 24 values"),
        (lambda p: board(p).update(__gridSize=0), "at least 1"),
        (lambda p: board(p).update(__type="Tiles"), "no IntGrid layer"),
        (lambda p: board(p).pop("intGridCsv"), "LDtk 1.0 or later"),
        (lambda p: add_layer(p, "Fine", "wall", [1] * 24, __gridSize=8), "different grids"),
        (lambda p: add_entity(p, "Goal", [900, 0]), "outside the level"),
        (lambda p: add_entity(p, "Start", [16, 0]), "two starts have one name"),
        (lambda p: add_entity(p, "Goal", [48, 0]), "wall"),
        (lambda p: p["levels"][0].update(layerInstances=None, externalRelPath="."), "cannot read"),
        (lambda p: p.update(levels=[]), "no level"),
    ],
)
def test_damage_is_refused(read, project, damage, words):
    damage(project)
    done = read(project)
    assert done.code == 2
    assert words in done.err


def test_repair_changes_only_the_edited_values(carom, root, tmp_path):
    before = "\ufeff" + (root / "examples/lakes.ldtk").read_text()
    (tmp_path / "game.ldtk").write_text(before)
    rows = carom("repair", "game.ldtk", "-o", "game.ldtk", "--json").rows
    after = (tmp_path / "game.ldtk").read_text()
    assert [row["edits"] for row in rows] == [0, 2]
    assert [(a, b) for a, b in zip(before, after, strict=True) if a != b] == [("0", "1")] * 2
    assert carom("solve", "game.ldtk").code == 0


def test_a_removed_wall_uncovers_the_floor_beneath(carom, project, tmp_path):
    name_values(project, "floor", "pit")
    board(project)["intGridCsv"] = [1] * 24
    add_layer(project, "Walls", None, [0, 0, 0, 1, 0, 0] * 4)
    (tmp_path / "game.ldtk").write_text(json.dumps(project))
    assert carom("connect", "game.ldtk", "-o", "out.ldtk").code == 0
    _, walls, floor = json.loads((tmp_path / "out.ldtk").read_text())["levels"][0]["layerInstances"]
    assert (sum(walls["intGridCsv"]), sum(floor["intGridCsv"])) == (3, 24)


def test_levels_in_files_of_their_own(carom, project, tmp_path):
    project["defs"]["tilesets"] = [{"relPath": "art/tiles.png"}]
    project["levels"][1]["fieldInstances"] = [
        {"__identifier": "music", "__type": "FilePath", "__value": "a.ogg"}
        | {"realEditorValues": [{"id": "V_String", "params": ["a.ogg"]}]}
    ]
    save_apart(project, tmp_path)
    (tmp_path / "out").mkdir()
    assert carom("solve", "game/Pond.ldtkl", "--json").row["route"] == "DR"
    assert carom("repair", "game.ldtk", "-o", "out/new.ldtk").code == 0
    assert [carom("solve", file).code for file in ("game.ldtk", "out/new.ldtk")] == [1, 0]
    moved = json.loads((tmp_path / "out/new.ldtk").read_text())
    assert moved["defs"]["tilesets"][0]["relPath"] == "../art/tiles.png"
    (music,) = json.loads((tmp_path / "out/new/Lake.ldtkl").read_text())["fieldInstances"]
    assert music["__value"] == "../a.ogg"
    assert music["realEditorValues"] == [{"id": "V_String", "params": ["../a.ogg"]}]

    assert "needs it" in carom("repair", "game.ldtk", "-o", "game/Pond.ldtkl").err
    assert "give -o a file" in carom("repair", "game.ldtk", "-o", "-").err
    untouched = (tmp_path / "game/Pond.ldtkl").stat().st_ino
    assert carom("repair", "game.ldtk", "-o", "game.ldtk").code == 0
    assert carom("solve", "game.ldtk").code == 0
    assert (tmp_path / "game/Pond.ldtkl").stat().st_ino == untouched


def test_what_cannot_be_patched_is_left_alone(carom, project, tmp_path):
    add_entity(project, "Wall", [64, 0], size=(16, 32))
    add_entity(project, "Wall", [80, 16])
    (tmp_path / "game.ldtk").write_text(text := json.dumps(project))
    assert "but an entity" in carom("connect", "game.ldtk", "-o", "game.ldtk").err
    assert "lose its art" in carom("convert", "game.ldtk", "-o", "game.ldtk", "--format", "txt").err
    assert "no new LDtk project" in carom("convert", "game.ldtk", "-o", "new.ldtk").err
    assert (tmp_path / "game.ldtk").read_text() == text


def test_a_damaged_file_is_not_blamed_on_its_name(carom, project, tmp_path):
    (tmp_path / "game.ldtk").write_text(json.dumps(project)[:500] + "\0" * 500)
    assert "neither text" in carom("solve", "game.ldtk").err
    (tmp_path / "game.ldtk").write_bytes(b"PK\3\4" + bytes(500))
    assert "an archive" in carom("solve", "game.ldtk").err
