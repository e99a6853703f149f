"""The real process, in a real window, with the real clipboard."""

import base64
import json
import os
import random
import subprocess
import sys
import time
import zlib

import pytest

import pylife
from tests.desktop_rig import PATIENCE, PYLIFE, missing_programs, open_desktop, private_environment, wait_for

# Diehard vanishes at generation 130, and never comes near the beehive.
DIEHARD_AND_BEEHIVE = "x = 44, y = 3, rule = B3/S23\r\n6bo34b2o$2o38bo2bo$bo3b3o33b2o!\r\n"
BEEHIVE = "b2o$o2bo$b2o!"
_AUTOSAVED_WITHIN = 4  # seconds


class Visitor:
    """Clicks the real window. Where a control is, it learns from a twin of the same size in this process."""

    def __init__(self, window, twin):
        self.window, self._twin = window, twin

    def click(self, name):
        self._click(self._twin.control(name).rect.centre)

    def open(self, panel):
        self.click(panel)
        self._twin.click(panel)

    def go_flat_out(self):
        track = self._twin.control("Speed").track
        self._click((track.right, track.centre[1]))

    def _click(self, spot):
        self.window.click([value * self._twin.window.scale for value in spot])

    def paste(self, text):
        owner = self.window.desktop.write_clipboard(text, pastes=1)
        self.click("Paste")
        owner.wait(PATIENCE)  # a copy made any sooner would overwrite the text

    def copy(self, button):
        return self.window.copied_by(lambda: self.click(button))

    def cells(self):
        """By the key, which works during a load; a panel would be closed when the load ends."""
        return cells_of(self.window.copied_by(lambda: self.window.key("ctrl+c")))


@pytest.fixture
def visit(open_window):
    if (missing := missing_programs()) and not os.environ.get("CI"):
        pytest.skip(f"a real window needs {', '.join(missing)}")
    with open_desktop() as desktop:

        def launch(*arguments):
            window = desktop.launch(*PYLIFE, *arguments)
            return Visitor(window, open_window(size=window.box[2:]))

        yield launch


def cells_of(rle):
    return "".join(line for line in rle.splitlines() if not line.startswith(("#", "x")))


def link_to(file_text):
    payload = base64.urlsafe_b64encode(zlib.compress(file_text.encode(), 9)).rstrip(b"=")
    return f"pylife://board#1.{payload.decode()}.{zlib.crc32(payload):08x}"


def file_in(link):
    return zlib.decompress(base64.urlsafe_b64decode(link.split(".")[1] + "==")).decode()


def test_pasted_diehard_dies_and_leaves_the_beehive(visit):
    visitor = visit("--board", "large")
    visitor.paste(DIEHARD_AND_BEEHIVE)
    visitor.go_flat_out()
    visitor.click("Play")
    wait_for(lambda: visitor.cells() == BEEHIVE, "the beehive alone")
    visitor.open("Share")
    assert cells_of(visitor.copy("Copy RLE")) == BEEHIVE
    wait_for(lambda: "Gen=131\n" in file_in(visitor.copy("Copy link")), "a halt one generation after the death")


def test_a_paste_of_megabytes_comes_back_whole(visit):
    # SDL's own clipboard fails past one megabyte. These rows are in shortest form, so they must return unchanged.
    pieces, side = ["ob3o2b", "2o2bo2b", "3obo2b", "o2b2o2b"], 1401
    chance = random.Random(1)
    body = "$".join("".join(chance.choices(pieces, k=side // 7)) + "o" for _ in range(side)) + "!"
    assert len(body) > 1.5 * 2**20
    visitor = visit()
    visitor.paste(f"x = {side}, y = {side}, rule = B3/S23:P1500,1500\n{body}")
    wait_for(lambda: visitor.cells() == body, "the same cells")


def test_a_kill_loses_only_the_last_moments(visit):
    visitor = visit()
    visitor.paste(BEEHIVE)
    wait_for(lambda: visitor.cells() == BEEHIVE, "the paste")
    time.sleep(_AUTOSAVED_WITHIN)
    visitor.window.kill()
    assert visit().cells() == BEEHIVE


def test_two_windows_killed_as_they_save_leave_a_whole_file(visit):
    visitors = [visit("random", "--board", "600x600", "--wrap") for _ in range(2)]
    for visitor in visitors:
        visitor.window.key("space")
    file, texts = visitors[0].window.desktop.home / "pylife" / "autosave.json", set()
    wait_for(file.exists, "a first save")
    wait_for(lambda: texts.add(file.read_text()) or len(texts) > 4, "several saves")
    for visitor in visitors:
        visitor.window.kill()
    for text in {*texts, file.read_text()}:
        assert pylife.load(json.loads(text)["board"]).board == "600x600"


def test_a_link_as_the_argument_opens_as_it_stood(visit):
    board = "#CXRLE Pos=-7,2 Gen=41\nx = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!"
    visitor = visit(link_to(board))
    visitor.open("Share")
    assert file_in(visitor.copy("Copy link")).strip() == board


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_run(tmp_path):
    ended = subprocess.run(PYLIFE, env=private_environment(tmp_path), capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 2
    [complaint] = ended.stderr.splitlines()
    assert "pylife run" in complaint
