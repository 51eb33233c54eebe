"""Difficulty, campaigns and tables of hints."""

import json
import pickle

import carom
import numpy as np
import pytest

WORLDS = {
    "levels": 2,
    "worlds": [
        {"name": "Lake", "size": "6x6", "difficulty": (1, 3)},
        {
            "name": "Cave",
            "room": carom.parse("X....X\n......\n......\n......\nX....X"),
            "difficulty": "1..3",
            "mechanics": ["gem"],
        },
    ],
}


def test_analyze_gives_difficulty_and_judges_demands():
    found = carom.analyze(carom.parse("SO\n.G"), difficulty=(2, None), no_deaths=True)
    assert (found.difficulty, found.failed, found.decisions) == (
        1,
        ("no_deaths", "difficulty"),
        ((0, 0),),
    )
    assert found.wrong_turns == (
        carom.WrongTurn(after=0, move="R", from_=(0, 0), to=(0, 1), leads_to="death"),
    )
    assert "Wrong turn to a death" in found.to_svg()
    assert pickle.loads(pickle.dumps(found)) == found


def test_generate_takes_the_new_keywords():
    wanted = {
        "difficulty": (1, 4),
        "count": 3,
        "symmetry": "rotate",
        "walls": (4, 8),
        "record": True,
    }
    pack = carom.generate((7, 7), mechanics={"pit": 2}, **wanted)
    assert pack == carom.generate((7, 7), mechanics=["pit", "pit"], **wanted)
    others = carom.generate((7, 7), mechanics=["pit:2"], exclude=pack, **wanted)
    found = carom.analyze_pack(pack + others, recorded=True, rising=True, distinct=True)
    assert [each.failed for each in found] == [(), (), (), ("rising",), (), ()]
    assert [int(each.difficulty) for each in found] == [1, 2, 3] * 2


def test_a_difficulty_out_of_reach_raises_with_the_nearest():
    with pytest.raises(carom.LimitError, match="nearest found") as raised:
        carom.generate((5, 5), moves=3, difficulty=(30, None), time_limit=0.3)
    assert (raised.value.levels, carom.solve(raised.value.nearest).moves) == ([], 3)


@pytest.mark.parametrize(
    ("keywords", "error"),
    [
        ({"difficulty": 5}, TypeError),
        ({"difficulty": (5, 2)}, carom.Error),
        ({"difficulty": (float("nan"), None)}, carom.Error),
        ({"moves": 4, "mechanics": "pit"}, TypeError),
        ({"moves": 4, "mechanics": ["lava"]}, carom.Error),
        ({"moves": 4, "symmetry": "spiral"}, carom.Error),
        ({"moves": 4, "exclude": ["S.G"]}, TypeError),
    ],
)
def test_bad_keywords(keywords, error):
    with pytest.raises(error):
        carom.generate((6, 6), **keywords)


def test_repair_to_a_difficulty_renews_the_record():
    (level,) = carom.generate((7, 7), moves=4, record=True)
    mended = carom.repair(level, difficulty=(3, None), moves=(5, None), record=True)
    (found,) = carom.analyze_pack([mended.level], recorded=True)
    assert (found.failed, found.difficulty) == ((), pytest.approx(mended.difficulty))
    assert mended.difficulty >= 3


def test_a_campaign_from_a_mapping_or_a_file(tmp_path):
    levels = carom.campaign(WORLDS)
    assert [level.name for level in levels] == ["Lake 1", "Lake 2", "Cave 1", "Cave 2"]
    lake, cave = WORLDS["worlds"]
    cave["room"].save(tmp_path / "cave.txt")
    (tmp_path / "game.json").write_text(
        json.dumps(WORLDS | {"worlds": [lake, cave | {"room": "cave.txt"}]})
    )
    assert carom.campaign(tmp_path / "game.json") == levels


def test_a_table_is_arrays():
    table = carom.table(carom.parse(".S..\n#G.#"))
    assert (len(table), table.columns, table.states) == (4, ("U", "D", "L", "R"), ())
    assert table.pieces.tolist() == [[[0, 1]], [[1, 1]], [[0, 0]], [[0, 3]]]
    assert table.moves.tolist() == [1, 0, -1, -1]
    assert table.next.tolist() == [[-1, 1, 2, 3], [-1] * 4, [-1, -1, -1, 3], [-1, -1, 2, -1]]
    assert np.argwhere(table.best).tolist() == [[0, 1]]
    assert carom.table(carom.parse("carom: 2\nS*G")).states == (
        {},
        {"tiles": [{"at": [0, 1], "tile": "."}]},
    )
    with pytest.raises(carom.LimitError, match="memory"):
        carom.table(carom.parse("0765+42+2E21BD0F+93"), memory_limit=5)
