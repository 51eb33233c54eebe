"""Packs that are written as a file for each level."""

import json
import os
import subprocess

import pytest

PACK = "name: One\nS.G\n\nname: ../氷 2\nS#G\n\nSG\n"

# It has no start or goal, a tileset of its own, and a layer of decoration.
ROOM = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="6" height="5" tilewidth="16" tileheight="16"
     nextlayerid="3" nextobjectid="1">
 <!-- Mind the lanterns. -->
 <tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <image source="art/cave.png" width="64" height="16"/>
  <tile id="0" type="floor"/><tile id="1" type="wall"/><tile id="2" type="bedrock"/>
  <tile id="3" type="ignore"/>
 </tileset>
 <layer id="1" name="Ground" width="6" height="5"><data encoding="csv">
3,1,1,1,1,3,1,1,1,1,1,1,1,1,2,1,1,1,1,1,1,1,1,1,3,1,1,1,1,3</data></layer>
 <layer id="2" name="Lanterns" width="6" height="5"><data encoding="csv">
4,0,0,0,0,4,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,4,0,0,0,0,4</data></layer>
</map>
"""


def files_in(folder):
    return sorted(str(file.relative_to(folder)) for file in folder.rglob("*"))


def levels_in(carom, *files):
    return carom("convert", *files, "-o", "-", "--format", "jsonl").rows


@pytest.mark.parametrize(
    ("args", "names"),
    [
        (["out/"], ["level-001.txt", "level-002.txt", "level-003.txt"]),
        (["out/{n}.json"], ["1.json", "2.json", "3.json"]),
        (["out/{name}.csv"], ["One.csv", "___氷_2.csv", "level-003.csv"]),
        (["out/{nn}", "--format", "tmj"], ["01", "02", "03", "carom-tiles.png"]),
    ],
)
def test_convert_writes_a_file_for_each_level(carom, tmp_path, args, names):
    assert carom("convert", "-", "-o", *args, stdin=PACK).code == 0
    assert files_in(tmp_path / "out") == names
    (tmp_path / "pack.txt").write_text(PACK)
    assert levels_in(carom, *(f"out/{name}" for name in names[:3])) == levels_in(carom, "pack.txt")


@pytest.mark.parametrize(
    ("pack", "target", "words"),
    [
        (PACK + "\nS?G\n", "new/deep/", "was not written"),
        ("name: a\nSG\n\nname: A\nSG\n", "new/{name}.txt", "two levels have this name"),
        (PACK, "old/{n}.txt", "old/2.txt: cannot write the file"),
        (PACK, "old/1.txt/", "cannot make the folder"),
    ],
)
def test_a_failure_leaves_no_part_of_the_pack(carom, tmp_path, pack, target, words):
    (tmp_path / "old/2.txt").mkdir(parents=True)
    (tmp_path / "old/1.txt").write_text("mine")
    done = carom("convert", "-", "-o", target, stdin=pack)
    assert done.code == 2
    assert words in done.err
    assert files_in(tmp_path) == ["old", "old/1.txt", "old/2.txt"]
    assert (tmp_path / "old/1.txt").read_text() == "mine"


def test_a_level_left_from_a_longer_pack_is_pointed_out(carom):
    carom("convert", "-", "-o", "out/", stdin=PACK)
    assert "level-002.txt is left from before" in carom("convert", "-", "-o", "out", stdin="SG").err


def test_a_pattern_spares_a_map_that_is_read(carom, tmp_path):
    (tmp_path / "1.tmx").write_text(ROOM)
    assert "lose its art" in carom("convert", "1.tmx", "-o", "{n}.tmx").err
    assert "the room" in carom("generate", "--room", "1.tmx", "--moves", 3, "-o", "{n}.tmx").err
    assert (tmp_path / "1.tmx").read_text() == ROOM


def export(source, target):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tiled", "--export-map", source, target], env=environment, check=True)


@pytest.mark.parametrize("syntax", ["tmx", "tmj"])
@pytest.mark.parametrize("flags", [[], ["--pieces", 2, "--arrive", "touch"]])
def test_generated_maps_keep_the_art_of_their_room(carom, tmp_path, syntax, flags):
    (tmp_path / "room.tmx").write_text(ROOM)
    if syntax == "tmj":
        export(tmp_path / "room.tmx", tmp_path / "room.tmj")
    order = ["generate", "--room", f"room.{syntax}", "--moves", 4, "--count", 2, *flags]
    done = carom(*order, "-o", "maps/", "--json")
    names = [f"level-001.{syntax}", f"level-002.{syntax}"]
    assert files_in(tmp_path / "maps") == names
    assert levels_in(carom, *(f"maps/{name}" for name in names)) == done.rows

    export(tmp_path / "maps" / names[0], tmp_path / "seen.json")
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert [layer["name"] for layer in seen["layers"]] == ["Ground", "Lanterns", "Carom"]
    assert sum(seen["layers"][1]["data"]) == 16
    assert [tileset["image"] for tileset in seen["tilesets"]] == ["art/cave.png"]
    assert levels_in(carom, "seen.json") == done.rows[:1]


def test_a_room_whose_art_cannot_be_kept_says_so(carom, tmp_path):
    (tmp_path / "room.tmx").write_text(ROOM)
    done = carom("generate", "--room", "room.tmx", "--moves", 4, "-o", "one.tmj", "--json")
    assert "Carom's own tiles" in done.err
    assert levels_in(carom, "one.tmj") == done.rows
