"""Smoothness while a large soup runs and the board is dragged."""

from benchmarks.filming import film
from benchmarks.report import Row
from benchmarks.worlds import torus_soup
from pylife.play.pace import Speed


def zoom_in(play):
    """To where cells fill the window and each is drawn with a gap around it, which costs the most."""
    camera = play.camera
    camera.zoom_about(camera.view.centre, 4 / camera.zoom)


def rows():
    for view, prepare in ("whole", lambda play: play.framing.show_everything()), ("close up", zoom_in):
        seen = film(torus_soup(1024), Speed(60), prepare)
        yield Row(f"panning a 1024² soup, {view}: 99th percentile frame", seen.slow_frame, "ms", at_most=16.7)
        # The last generation or two are still being worked out when the clock stops.
        yield Row(f"panning a 1024² soup, {view}: generations", seen.generations_per_second, "/s", at_least=59)
