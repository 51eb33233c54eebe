"""carom deal, and Ricochet Robots positions given by game ID."""

import pytest

EASY = "7012+42+01407E5B+65"


def test_a_deal_is_drawn_under_its_id(carom):
    run = carom("deal", "--seed", 1)
    assert (run.code, run.err) == (0, "")
    assert run.out.startswith(f"{EASY}\nTiles 4B 1A 2A 3A: blue to the ")
    assert "(b) blue" in run.out


def test_dealt_levels_solve_as_their_ids_do(carom):
    dealt = carom("deal", "--seed", 2, "--count", 5, "--robots", 5, "--json")
    ids = [row["meta"]["game_id"] for row in dealt.rows]
    assert len(set(ids)) == 5
    assert all(len(row["pieces"]) == 5 for row in dealt.rows)
    piped = carom("solve", "-", "--json", stdin=dealt.out)
    assert piped.code == 0
    assert piped.rows == carom("solve", *ids, "--json").rows


def test_a_deal_with_deflectors_has_no_id(carom):
    dealt = carom("deal", "--seed", 3, "--deflectors", "--json")
    assert dealt.row["deflectors"]
    assert "meta" not in dealt.row
    assert carom("solve", "-", "--json", stdin=dealt.out).row["status"] == "solved"


def test_a_random_deal_names_its_seed(carom):
    run = carom("deal", "--json")
    seed = run.err.split("--seed ")[1].strip()
    assert carom("deal", "--json", "--seed", seed, "--count", 2).rows[0] == run.row


def test_deals_can_be_drawn_as_a_picture(carom, tmp_path):
    assert carom("deal", "--seed", 1, "--count", 2, "--picture", "deals.svg").code == 0
    assert EASY in (tmp_path / "deals.svg").read_text()


@pytest.mark.parametrize("flag", [("--robots", 6), ("--count", 0), ("--seed", "x")])
def test_a_bad_flag_is_refused(carom, flag):
    run = carom("deal", *flag)
    assert (run.code, run.out) == (2, "")
    assert flag[0] in run.err


def test_a_malformed_id_is_refused_with_the_cause(carom):
    run = carom("solve", "0765+52+2E21BD0F+93")
    assert run.code == 2
    assert "needs 10 digits, not 8" in run.err


def test_every_listed_solution_replays(carom):
    row = carom("solve", EASY, "--all", "--json").row
    assert row["solutions"]
    for route in row["solutions"]:
        assert len(route.split()) == row["moves"]
        assert carom("replay", EASY, "--route", route).code == 0


@pytest.mark.usefixtures("plain_build")
def test_the_record_fits_in_100_mb(carom):
    run = carom("solve", "7650+42+E2302B12+C9", "--memory-limit", 100, "--json")
    assert run.row["moves"] == 25
