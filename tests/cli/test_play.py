"""carom play, in a real pseudo-terminal."""

import fcntl
import json
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time

import pytest

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
TAKEN, GIVEN_BACK = "\x1b[?1049h", "\x1b[?7h\x1b[?25h\x1b[?1049l"
PATIENCE = 60

# Right, then down.
CAVE = """\
S..#
.#..
.#G#
"""


class Terminal:
    """A program whose controlling terminal is a pseudo-terminal, and what that terminal shows."""

    def __init__(self, command, cwd, size=(24, 80), stdin=None, env=None):
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        self.output = b""
        self.process = subprocess.Popen(
            command,
            cwd=cwd,
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **(env or {})},
            start_new_session=True,
            preexec_fn=self._take_control,
        )

    @staticmethod
    def _take_control():
        fcntl.ioctl(1, termios.TIOCSCTTY, 0)
        # A runner in the background hands these down ignored.
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
            signal.signal(number, signal.SIG_DFL)

    def resize(self, rows, cols):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))

    def press(self, keys):
        os.write(self.master, keys.encode())

    @property
    def text(self):
        return self.output.decode(errors="replace")

    @property
    def screen(self):
        """The lines that play has drawn since it last cleared the window."""
        drawn = re.sub(r"\x1b\[[0-9;]*m", "", self.text.rsplit("\x1b[2J", 1)[-1])
        rows = {int(n): line for n, line in re.findall(r"\x1b\[(\d+);1H\x1b\[K([^\x1b]*)", drawn)}
        return "\n".join(rows.get(n, "") for n in range(1, max(rows, default=0) + 1))

    def read(self, seconds):
        ready = select.select([self.master], [], [], seconds)[0]
        if ready:
            self.output += os.read(self.master, 1 << 16)
        return bool(ready)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.screen or self.text
            self.read(0.02)

    def expect(self, *texts):
        self.until(lambda: all(text in self.screen for text in texts))

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def is_as_it_was(self):
        given_back = self.text.rfind(GIVEN_BACK) > self.text.rfind(TAKEN)
        return given_back and termios.tcgetattr(self.slave) == self.modes

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)


@pytest.fixture
def start(tmp_path):
    terminals = []

    def run(*command, **options):
        terminals.append(Terminal(command, tmp_path, **options))
        return terminals[-1]

    yield run
    for terminal in terminals:
        terminal.close()


@pytest.fixture
def play(start, binary, tmp_path):
    def run(level, *flags, name="level.txt", **options):
        (tmp_path / name).write_text(level)
        return start(binary, "play", name, *flags, **options)

    return run


def pack(*levels):
    return "".join(json.dumps(level) + "\n" for level in levels)


@pytest.mark.parametrize("keys", [RIGHT + DOWN, "ds", "DS", "\x1bOC\x1bOB", "\x1b[1;5C\x1b[3~s"])
def test_a_level_is_won_in_par(play, keys):
    game = play(CAVE)
    game.expect("level.txt", "Moves 0", "Par 2", "║ @  .  . ###║", "q quit")
    game.press(keys)
    game.expect("You won in 2 moves, which is par.")
    game.press("q")
    assert game.finish() == 0
    assert game.is_as_it_was()
    assert game.text.endswith("level.txt: won in 2 moves, which is par: RD\r\n")


def test_an_arrow_may_arrive_in_parts(play):
    game = play(CAVE)
    game.expect("Par 2")
    for part in RIGHT:
        game.press(part)
        game.read(0.05)
    game.expect("Moves 1", "║ .  .  @ ###║")


def test_undo_restart_and_a_win_over_par(play):
    game = play(CAVE)
    game.expect("Par 2")
    game.press("u")
    game.expect("nothing to undo")
    game.press("w")
    game.expect("Moves 0", "Not allowed: the way is blocked")
    game.press("swd")
    game.expect("Moves 3")
    game.press("u")
    game.expect("Moves 2", "║ @  .  . ###║")
    game.press("r")
    game.expect("Moves 0")
    game.press("swds")
    game.expect("You won in 4 moves; par is 2 moves.")


def test_hints_lead_to_the_win_from_anywhere(play):
    game = play(CAVE)
    game.expect("Par 2")
    game.press("sh")
    game.expect("Hint: up (3 moves to go).")
    game.press("wh")
    game.expect("Hint: right (2 moves to go).")
    game.press("dh")
    game.expect("Hint: down (1 move to go).")


def test_it_says_when_the_level_is_lost(play):
    game = play("#.##\n.SG#\n#.##\n")
    game.expect("Par 1")
    game.press("s")
    game.expect("can no longer be won")
    game.press("uh")
    game.expect("Hint: right")


def test_a_level_with_no_win(play):
    play("S.G.\n").expect("Par: none", "This level cannot be won.")


def test_the_moves_run_out(play):
    game = play(CAVE, "--max-moves", "2")
    game.expect("Moves 0 of 2")
    game.press("s")
    game.expect("can no longer be won")
    game.press("wd")
    game.expect("Moves 2 of 2", "allows only 2 moves")


@pytest.mark.parametrize(
    ("level", "flags", "keys", "shown"),
    [
        ("S#G\n", ["--rules", "dig"], "dd", ["Breaks 1", "║ .  * @G ║", "1 break and 2 moves"]),
        ("S#G\n", ["--rules", "walk", "--max-breaks", "1"], "dd", ["Breaks 1 of 1"]),
        ("S.#G\n", ["--rules", "curling"], "dd", ["Breaks 1", "2 moves"]),
        ("S.G.\n", ["--rules", "tilt"], "d", ["1 move"]),
        ("S..G\n", ["--minimize", "distance"], "d", ["Cells 3", "3 cells and 1 move"]),
    ],
)
def test_every_rule_set(play, level, flags, keys, shown):
    game = play(level, *flags)
    game.expect("Moves 0")
    game.press(keys)
    game.expect("which is par", *shown)


def test_choosing_among_pieces(play):
    level = {
        "grid": ["....", "...."],
        "pieces": {"red": [0, 0], "blue": [1, 3]},
        "goals": [{"at": [0, 2], "piece": "red"}],
    }
    game = play(pack(level), name="two.json")
    game.expect("Par 2", "Moving red", "[r]", "(b)")
    game.press("\t")
    game.expect("Moving blue", "(r)", "[b]")
    game.press("2")
    game.expect("Moving red")
    game.press("h")
    game.expect("Hint: blue up", "Moving blue")
    game.press("w\x1b[Zd")
    game.expect("which is par")


def test_a_pack_goes_on_past_a_bad_level(play):
    levels = pack(
        {"name": "first", "grid": ["SG"]}, {"grid": ["S?G"]}, {"name": "last", "grid": ["GS"]}
    )
    game = play(levels, name="pack.jsonl")
    game.expect("first", "n next")
    game.press("d")
    game.expect("Enter goes on")
    game.press("\r")
    game.expect("last", "level 2", "Moves 0")
    game.press("n")
    game.expect("This is the last level.")
    game.press("p")
    game.expect("first", "level 1")
    game.press("na\r")
    assert game.finish() == 2
    after = game.text.rsplit(GIVEN_BACK, 1)[1]
    assert "first: won" in after
    assert "last: won" in after
    assert "pack.jsonl:2:" in after


def test_a_large_board_scrolls_and_follows_the_window(play):
    rows = ["." * 200] * 100
    rows[0] = "S" + rows[0][1:]
    rows[-1] = rows[-1][:-2] + "G."
    game = play("\n".join(rows) + "\n", size=(20, 60))
    game.expect("║@ . ", "▼", "►", "q quit")
    game.press("sd")
    game.expect("G @ ║", "▲", "◄", "q quit")
    drawn = [line for line in game.screen.splitlines() if "║" in line or "q quit" in line]
    assert max(map(len, drawn)) <= 60
    game.resize(4, 60)
    game.expect("too small")
    game.resize(30, 100)
    game.until(lambda: "q quit" in game.screen and len(game.screen.splitlines()) == 30)
    assert "G @ ║" in game.screen


def test_a_hard_position_never_holds_up_the_keys(play):
    # Nothing stops a piece anywhere near the goal, so the search is vast.
    level = {
        "grid": ["." * 41] * 41,
        "pieces": {name: [0, i] for i, name in enumerate("abcde")},
        "goals": [{"at": [20, 20], "piece": "a"}],
    }
    game = play(pack(level), "--time-limit", "1000", "--memory-limit", "1000", name="hard.json")
    game.expect("Par: searching")
    game.press("h")
    game.expect("Looking for a hint")
    game.press("s")
    game.expect("Moves 1")
    game.press("q")
    assert game.finish() == 0

    game = play(pack(level), "--time-limit", "0.05", name="hard.json")
    game.expect("Moves 0")
    game.press("h")
    game.expect("No hint: ")


def test_a_level_from_a_pipe_takes_keys_from_the_terminal(start, binary):
    game = start(binary, "play", "-", stdin=subprocess.PIPE)
    game.process.stdin.write(CAVE.encode())
    game.process.stdin.close()
    game.expect("Par 2")
    game.press("dsq")
    assert game.finish() == 0
    assert "won in 2 moves" in game.text
    assert game.is_as_it_was()


def test_ctrl_c_gives_the_terminal_back(play):
    game = play(CAVE)
    game.expect("Par 2")
    assert not game.is_as_it_was()
    game.press("\x03")
    assert game.finish() == 3
    assert game.is_as_it_was()


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGABRT])
def test_a_signal_gives_the_terminal_back(play, number):
    game = play(CAVE)
    game.expect("Par 2")
    game.process.send_signal(number)
    assert game.finish() == -number
    assert game.is_as_it_was()


def test_it_ends_when_the_terminal_closes(play):
    game = play(CAVE)
    game.expect("Par 2")
    os.close(game.master)
    game.master = None
    assert game.process.wait(PATIENCE) in (0, -signal.SIGHUP)


def test_ctrl_z_gives_the_terminal_back_until_fg(start, binary, tmp_path):
    (tmp_path / "level.txt").write_text(CAVE)
    script = '"$0" play level.txt; echo stopped; read -r line; fg'
    game = start("sh", "-mc", script, binary)
    game.expect("Par 2")
    game.press("d")
    game.expect("Moves 1")
    game.press("\x1a")
    game.until(lambda: "stopped" in game.text)
    assert game.is_as_it_was()
    game.output = b""
    game.press("\n")
    game.expect("Moves 1")
    game.press("sq")
    assert game.finish() == 0
    assert game.is_as_it_was()


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_heeds_no_color(play, no_color, coloured):
    game = play(CAVE, env={"NO_COLOR": no_color})
    game.expect("Par 2", "q quit")
    assert ("38;5;" in game.text) == coloured


def test_a_name_stays_text(play):
    game = play(pack({"name": "a\x1b[2Jb", "grid": ["SG"]}), name="level.json")
    game.expect(r"a\x1b[2Jb", "Par 1")


def test_a_bad_level_never_takes_the_terminal(play):
    game = play("S..\n")
    assert game.finish() == 2
    assert "goal" in game.text
    assert TAKEN not in game.text


def test_no_terminal(carom):
    run = carom("play", "-", stdin=CAVE)
    assert (run.code, run.out) == (2, "")
    assert "play needs a terminal" in run.err


def level_of(*grid, **more):
    return json.dumps({"carom": 2, "grid": grid, **more})


def test_a_death_is_shown_and_taken_back(play):
    game = play(level_of("S*.O", "G..."), name="level.json")
    game.expect("Gems left 1", "cannot be won")
    game.press(RIGHT)
    game.until(lambda: "†††" in game.text)
    game.expect("Moves 0", "Gems left 1", "║ @  ◆  .  O ║", "Not allowed")


def test_a_door_opens_and_ice_cracks_until_undone(play):
    tiles = {"k": {"key": "red"}, "D": {"door": "red"}, "%": {"after": "O"}}
    game = play(level_of("S%k.", "G.D.", tiles=tiles), name="level.json")
    game.expect("≈O", "▐r▌")
    game.press(RIGHT)
    game.expect("║ .  O ⚷r  @ ║", "┊r┊")
    assert "@⚷r" in re.sub(r"\x1b\[[0-9;]*m", "", game.text)
    game.press("u")
    game.expect("║ @ ≈O ⚷r  . ║", "▐r▌")


def test_a_level_with_targets_and_no_goal_is_won_by_its_hints(play):
    game = play(level_of("S$..", rules="walk", targets=[[0, 3]]), name="level.json")
    game.expect("Targets 0 of 1", "put a block on every target")
    game.press(RIGHT + "h")
    game.expect("Pushes 1", "║ .  @  ■  □ ║", "Hint: right")
    game.press(RIGHT)
    game.expect("║ .  .  @  ▣ ║", "You won")


def test_any_of_32_pieces_can_be_chosen(play):
    pieces = {f"p{n:02}": [n // 16, n % 16] for n in range(32)}
    goals = [{"at": [2, 15], "piece": "p31"}]
    game = play(level_of(*["." * 16] * 3, pieces=pieces, goals=goals), name="level.json")
    game.expect("Moving p31")
    game.press("9")
    game.expect("Moving p08")
    game.press("1\x1b[Z" + DOWN)
    game.expect("You won")


def test_the_board_can_keep_to_ascii(play):
    game = play(level_of("S*>G"), name="level.json", env={"CAROM_ASCII": "1"})
    game.expect("| @  *  >  G |")
    assert game.screen.isascii()
