"""The terminal table, through a real pseudo-terminal."""

import os
import pty
import re
import select
import subprocess
import sys
import time
from contextlib import contextmanager

from onmark import Fight
from onmark.fight.store.home import home

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"
# The terminal must become the program's own, or Ctrl-C would raise no signal.
START = "import os, fcntl, termios; os.setsid(); fcntl.ioctl(0, termios.TIOCSCTTY); from onmark.cli import main; main()"


class Terminal:
    def __init__(self, handle):
        self.handle, self.unread = handle, b""

    def press(self, keys):
        os.write(self.handle, keys.encode())

    def see(self, *texts):
        """Wait for each text to be drawn, spacing and colour aside."""
        for text in texts:
            wanted, end = "".join(text.split()).encode(), time.monotonic() + 60
            while wanted not in (drawn := re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]|\s", b"", self.unread)):
                assert select.select([self.handle], [], [], max(0, end - time.monotonic()))[0], (text, drawn)
                self.unread += os.read(self.handle, 65536)
            self.unread = drawn.partition(wanted)[2]


@contextmanager
def terminal(*words):
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONIOENCODING": "utf-8"}
    process = subprocess.Popen(
        [sys.executable, "-c", START, *map(str, words)], stdin=theirs, stdout=theirs, stderr=theirs, env=env
    )
    try:
        yield Terminal(ours)
        assert process.wait(60) == 0
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_an_evening_at_the_keyboard(tmp_path):
    with terminal("play", tmp_path / "f", "--seed", 1) as keys:
        keys.see("onmark>")
        keys.press("\x1b[200~system palladium\radd Ash side=a real_dice\radd Bodyguard side=b sdc=30\x1b[201~\r")
        keys.see("Bodyguard joins", "onmark>")
        keys.press("attack Ash vs Bo\t")
        keys.see("dyguard")
        keys.press(" defend=none\r")
        keys.see("roll 1d20", "Ash.hit>")
        keys.press("15 3\r")
        keys.see("hits Bodyguard", "SDC 27/30", "onmark>")
        keys.press(UP)
        keys.see("15 3")
        keys.press(CTRL_C)
        keys.see("Stopped.", "onmark>")

        keys.press("set Ash")
        keys.see("set Ash")
        with Fight(tmp_path / "f") as web:
            web.do("add Cy side=b")
        keys.see("Meanwhile", "Cy joins", "onmark> set Ash")
        keys.press(" hp=5\r")
        keys.see("HP 5/", "onmark>")

        keys.press("sim 900000 jobs=1\r")
        keys.see("/900000")
        keys.press(CTRL_C)
        keys.see("Stopped.", "onmark>")
        keys.press(CTRL_D)
        keys.see("Everything is saved")
    with Fight(tmp_path / "f") as fight:
        assert (fight.state["fighters"]["Ash"]["hp"], fight.state["fighters"]["Bodyguard"]["sdc"]) == (5, 27)


def test_the_demo_hands_over_the_table():
    with terminal("demo", "palladium") as keys:
        keys.see("Enter goes on")
        keys.press("skip\r")
        keys.see("The table is yours", ">")
        keys.press("add Newcomer\rquit\r")
        keys.see("Everything is saved")
    (path,) = (home() / "fights").glob("demo-palladium-*.onmark")
    with Fight(path) as fight:
        assert "Newcomer" in fight.state["fighters"]
