"""A game's state to the autosave's form, and back."""

from functools import cache

from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats.reader import read_text
from pylife.play.keeping import link_to
from pylife.play.loading import Loaded, place_exactly
from pylife.play.starts import Start, Work
from pylife.play.state import Origin, State
from pylife.play.timeline import Timeline
from pylife.storage.boards import BoardFile
from pylife.storage.saved_state import SavedBoard, SavedStart


class DamagedLinkError(ValueError):
    pass


def saved_board(world: World, starts: tuple[Start, ...], files: tuple[BoardFile | None, ...]) -> SavedBoard:
    link = link_to(world, starts[-1].about)
    pairs = zip(starts, files, strict=True)
    return SavedBoard(link, tuple(SavedStart(link_to(*start[:2]), bool(start.work), file) for start, file in pairs))


def resumed(saved: SavedBoard) -> State:
    """Raises DamagedLinkError; or LifeError for a sound board that cannot be opened now, as for want of memory."""

    @cache
    def opened(link: str) -> Loaded:
        try:
            pattern = read_text(link)
        except LifeError as error:
            raise DamagedLinkError(error) from error
        return place_exactly(pattern)

    world = opened(saved.link).world.measured()
    starts = tuple(Start(*opened(link)[:2], Work() if is_own else None) for link, is_own, _ in saved.starts)
    origin = Origin(
        brought=[start.world.grid for start in starts[1:]]
    )  # which of its objects were stamped is not stored
    return State(world, starts, Timeline.starting_at(world), (), origin)
