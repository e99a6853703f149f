"""Listing, opening, naming, copying and deleting the boards in My boards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from pylife.engine.cells import Cells
from pylife.errors import LifeError
from pylife.formats.pattern import About, Pattern
from pylife.jobs.tasks import Task, TaskKind
from pylife.jobs.threads import Jobs
from pylife.play.game import Game, Then, nothing
from pylife.play.keeping import Keeper, kept_state, pattern_file, title_of
from pylife.play.state import State
from pylife.render.miniatures import miniature
from pylife.rules.rule import LIFE, Rule
from pylife.rules.spelling import titled
from pylife.storage.boards import BoardFile, BoardFolder
from pylife.storage.settings import Settings
from pylife.text import compact, live_cells, printable, quoted
from pylife.ui.toolkit.commands import Command
from pylife.ui.toolkit.messages import Messages

G = TypeVar("G")
T = TypeVar("T")

_LARGEST_PREVIEWED = 8 * 2**20  # bytes
_READ_AT_ONCE = 4  # a thread for every thumbnail in view would hold up a frame; the next layout asks again


class Preview(NamedTuple):
    about: About = About()
    cells: Cells | None = None
    facts: str = ""
    reached: int = 0  # the generation that it had been run to, if it had
    rule: Rule = LIFE


@dataclass(eq=False)
class KeptBoard:
    """Queued tasks refer to this, so one that follows a renaming finds the new file."""

    file: BoardFile
    preview: Preview | None = None

    @property
    def about(self) -> About:
        return self.preview.about if self.preview else About()

    @property
    def name(self) -> str:
        return self.about.name or title_of(self.file)

    @property
    def title(self) -> str:
        return self.name or "No name yet"

    @property
    def description(self) -> str:
        return next(iter(self.about.comments), "")


class MyBoards:
    def __init__(
        self,
        keeper: Keeper,
        game: Game,
        jobs: Jobs,
        messages: Messages,
        settings: Settings,
        show: Callable[[State], None],
        stamp: Callable[[Pattern], None],
    ) -> None:
        self.boards: list[KeptBoard] | None = None  # until the folder has been read
        self._keeper, self._folder, self._game, self._jobs = keeper, keeper.folder, game, jobs
        self._messages, self._settings, self._show, self._stamp = messages, settings, show, stamp
        self._deleted: list[tuple[Path, BoardFile]] = []
        self._being_read: set[KeptBoard] = set()

    @property
    def can_undelete(self) -> bool:
        return bool(self._deleted)

    def refresh(self) -> None:
        def listed(files: list[BoardFile]) -> None:
            known = {board.file: board for board in self.boards or []}
            self.boards = [known.get(file) or KeptBoard(file) for file in files]

        self._keeper.write(lambda _: None)  # the autosave reports a failure
        self._queue(nothing, lambda _: self._folder.files(), listed)

    def load_preview(self, board: KeptBoard, then: Then | None = None) -> None:
        def done(preview: Preview) -> None:
            board.preview = preview
            self._being_read.discard(board)
            if then:
                then()

        if then or (board not in self._being_read and len(self._being_read) < _READ_AT_ONCE):
            self._being_read.add(board)
            self._jobs.start(partial(_preview, self._folder, board.file), done)

    def keep_present(self, then: Callable[[KeptBoard], None]) -> None:
        """Find the file of the board in the window. One that the player has not touched is given a file now."""
        state = self._game.state

        def kept(file: BoardFile | None) -> BoardFile:
            if file and self._folder.holds(file):
                return file
            if state.world.is_empty:
                raise LifeError("The board is empty. Draw something first.")
            start, present = (pattern_file(world, state.about) for world in (state.start.world, state.world))
            return self._folder.find(start) or self._folder.find(present) or self._folder.keep(present)

        self._keeper.write(self._messages.complain)
        self._queue(partial(self._keeper.file_of, state.start.work), kept, lambda file: then(KeptBoard(file)))
        self.refresh()

    def open(self, board: KeptBoard, carries_on: bool = False) -> None:
        def opened(state: State) -> None:
            self._keeper.adopt(state.start, state.world, board.file)
            self._show(state)

        usual = self._settings.board
        self._queue(lambda: board.file, lambda file: kept_state(self._folder, file, usual, carries_on), opened)

    def stamp(self, board: KeptBoard) -> None:
        self._queue(lambda: board.file, self._folder.read, self._stamp)

    def describe(self, board: KeptBoard, name: str, description: str) -> None:
        """The board becomes a named one, even with only a description. The old file goes to the bin."""
        comments = [description, *board.about.comments[1:]] if description.strip() else board.about.comments[1:]
        about = About.of(name.strip() or "My board", board.about.author, list(comments))

        def done(file: BoardFile) -> None:
            work = self._game.state.start.work
            if work and self._keeper.file_of(work) == board.file:
                self._game.name(work, about)
            board.file, board.preview = file, board.preview and board.preview._replace(about=about)

        self._queue(lambda: board.file, lambda file: self._folder.rename(file, about), done)
        self.refresh()

    def duplicate(self, board: KeptBoard) -> None:
        def take() -> tuple[BoardFile, About]:
            return board.file, replace(board.about, name=f"{board.name or 'My board'} copy")

        self._queue(take, lambda given: self._folder.copy(*given), lambda _: self._messages.say("Made a copy."))
        self.refresh()

    def delete(self, board: KeptBoard) -> None:
        def deleted(place: Path) -> None:
            self._deleted.append((place, board.file))
            text = f"Deleted {quoted(board.name)}." if board.name else "Deleted the board."
            self._messages.say(text, seconds=10, offer=Command("undelete", "Undo", self.undelete, "undo"))

        self._queue(lambda: board.file, self._folder.delete, deleted)
        self.refresh()

    def undelete(self) -> None:
        if self._deleted:
            place, file = self._deleted.pop()
            self._queue(
                nothing, lambda _: self._folder.undelete(place, file), lambda _: self._messages.say("It is back.")
            )
            self.refresh()

    def _queue(self, take: Callable[[], G], work: Callable[[G], T], done: Callable[[T], object]) -> None:
        self._keeper.tasks.add(Task(TaskKind.CHANGE, take, lambda given, _: work(given), done, self._messages.complain))


def _preview(folder: BoardFolder, file: BoardFile, _: object) -> Preview:
    if file.stamp[1] > _LARGEST_PREVIEWED:
        return Preview(facts="It is too large for a thumbnail.")
    try:
        pattern, later = folder.read(file), folder.read_later(file)
    except LifeError as error:
        return Preview(facts=str(error))
    cells, rule = pattern.cells, printable(titled(pattern.rule), 60)
    facts = (
        f"{compact(cells.bounds.width)} × {compact(cells.bounds.height)}  ·  {live_cells(cells.population)}  ·  {rule}"
    )
    return Preview(pattern.about, miniature(cells), facts, later.generation if later else 0, pattern.rule)
