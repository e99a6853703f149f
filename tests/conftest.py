import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--patterns", metavar="FOLDER", help="a collection of pattern files, with their expected.tsv")


@pytest.fixture
def open_window(monkeypatch, tmp_path):
    """Opens the real loop on SDL's display-less driver, and gives a player to drive it."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for folder in ("documents", "downloads", "pictures"):
        monkeypatch.setattr(f"platformdirs.user_{folder}_path", lambda: tmp_path)
    from tests.player import Player

    players = []

    def open_one(*arguments, **options):
        while players:
            players.pop().close()
        players.append(Player(*arguments, **options))
        return players[-1]

    yield open_one
    while players:
        players.pop().close()
