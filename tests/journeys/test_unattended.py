import pygame
import pytest

from tests.support.waiting import finish


@pytest.fixture
def kiosk(open_window, store):
    player = open_window("diehard", store=store)
    player.press("Settings", "Unattended", "Dismiss")
    return player


def test_something_new_comes_when_the_board_settles_or_is_left_alone(kiosk):
    kiosk.press("Play")
    kiosk.until(lambda: not kiosk.game.is_playing)
    kiosk.wait(7)
    shows = [(kiosk.game.about.name, kiosk.world.rule)]
    assert (kiosk.game.is_playing, kiosk.window.is_fullscreen, kiosk.world.population > 100) == (True, True, True)
    for _ in range(2):
        kiosk.press("Explore")
        kiosk.frame(61)
        kiosk.wait()
        assert (kiosk.app.screen, kiosk.game.is_playing) == (kiosk.play, True)
        shows.append((kiosk.game.about.name, kiosk.world.rule))
    assert len(set(shows)) == 3


def test_a_visitor_who_is_drawing_is_left_in_peace(kiosk):
    kiosk.press("Clear")
    for x in range(5):
        kiosk.tap(kiosk.spot_of(2 * x, 0))
        kiosk.frame(30)
        finish(kiosk.game)
    assert kiosk.world.population == 5


def test_there_is_no_way_to_files_or_the_desktop(kiosk, tmp_path):
    (file := tmp_path / "line.rle").write_text("3o!")
    kiosk.window.clipboard_text = "3o!"
    before = kiosk.world
    for key in "ctrl+o", "ctrl+s", "ctrl+shift+s", "ctrl+v", "ctrl+c", "f11", "escape":
        kiosk.key(key)
        assert (kiosk.play.panels.panel, kiosk.window.is_fullscreen) == (None, True), key
    kiosk.post(pygame.DROPFILE, file=str(file))
    kiosk.post(pygame.WINDOWCLOSE)
    offered = set()
    for name in "More", "Share", "Explore":
        kiosk.press(name)
        offered |= {control.label for control in kiosk.controls}
    assert not offered & {
        "Open a file",
        "Save a file",
        "Save as…",
        "Save file",
        "Picture",
        "Settings",
        "My boards",
        "Paste",
    }
    assert (kiosk.world, kiosk.loop.is_over, kiosk.window.clipboard_text) == (before, False, "3o!")


def test_it_lasts_over_a_restart_until_the_long_press_or_the_key(open_window, store, kiosk):
    kiosk.quit()
    player = open_window(None, store=store)
    spot = player.control("Hold to leave").rect.centre
    for seconds in 3, 5.5:
        assert not player.has("Paste")
        player.finger(pygame.FINGERDOWN, spot)
        player.wait(seconds)
        player.finger(pygame.FINGERUP, spot)
    player.press("Settings", "Unattended")
    player.key("ctrl+shift+k")
    assert player.has("Paste")


def test_a_visitors_mix_and_workbench_go_with_the_visitor(kiosk):
    kiosk.press("Random mix")
    kiosk.slide("Density", 1)
    kiosk.press("Close", "More", "Workbench", "Close", "Random")
    assert (kiosk.world.population, kiosk.has("Select")) == (kiosk.world.board.box.area, True)
    kiosk.frame(61)
    kiosk.wait()
    kiosk.press("Pause", "Random")
    assert kiosk.world.population / kiosk.world.board.box.area == pytest.approx(1 / 3, abs=0.025)
    assert not kiosk.has("Select")
