"""My boards, as thumbnails, newest first."""

from functools import partial

from pylife.text import moment_in_words
from pylife.ui.actions.my_boards import KeptBoard, MyBoards
from pylife.ui.panels.kept_board import KeptBoardPanel
from pylife.ui.screens.explore.tab import Tab, tiles
from pylife.ui.toolkit.commands import Command, Commands, by_id
from pylife.ui.toolkit.panel import PanelSlot
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import GAP, Sheet
from pylife.ui.toolkit.typography import SMALL, STRONG
from pylife.ui.toolkit.widgets import FINGER, Icon, Placeholder, Plate, Thumbnail

_LOOKS_EVERY = 2.0  # seconds between looks for files that have been put in the folder


class MyBoardsTab(Tab):
    id, label = "my boards", "My boards"
    is_public = False

    def __init__(self, boards: MyBoards, panels: PanelSlot) -> None:
        super().__init__()
        self._boards, self._panels = boards, panels
        self._since_look = 0.0

    def shown(self) -> None:
        self._since_look, self.scroll.offset = 0.0, 0.0
        self._boards.refresh()

    def tick(self, seconds: float) -> bool:
        self._since_look += seconds
        if self._since_look > _LOOKS_EVERY and not self._panels.panel:
            self._since_look = 0.0
            self._boards.refresh()
        return False

    def commands(self) -> Commands:
        boards = self._boards
        return by_id(
            Command("keep", "Name the present board", self.name_present, "plus"),
            Command(
                "undelete", "Undo delete", boards.undelete, "undo", is_enabled=boards.can_undelete, keys=("ctrl+z",)
            ),
        )

    def name_present(self) -> None:
        self._boards.keep_present(partial(self._show_details, is_naming=True))

    def fill_top(self, sheet: Sheet) -> None:
        row, commands = sheet.take(FINGER), self.commands()
        sheet.add(commands["keep"].at(row._replace(width=236)))
        if self._boards.can_undelete:
            sheet.add(commands["undelete"].at(row._replace(left=row.left + 236 + GAP, width=150)))

    def fill(self, sheet: Sheet) -> None:
        boards = self._boards.boards
        if boards == []:
            sheet.paragraph("Nothing here yet. Whatever you draw or change is kept here by itself.")
        for index, tile in tiles(sheet, len(boards or [])):
            self._add_tile(sheet, (boards or [])[index], tile)

    def _add_tile(self, sheet: Sheet, board: KeptBoard, tile: Rect) -> None:
        picture, words = tile.trimmed(8, 8, 8, FINGER + 4), tile.trimmed(12, tile.height - FINGER, FINGER, 6)
        title, id, theme = board.title, board.file.name, sheet.theme
        sheet.blank_button(tile, Command(f"open/{id}", title, partial(self._boards.open, board)))
        if board.preview and board.preview.cells:
            sheet.add(Thumbnail(picture, board.preview.cells, rule=board.preview.rule))
        else:
            sheet.add(Plate(picture, theme.board, 8))
            sheet.add(
                Icon(picture, "file", theme.quiet)
                if board.preview
                else Placeholder(picture, partial(self._boards.load_preview, board))
            )
        name, when = words.rows(2, 0)
        sheet.label(name, title, STRONG, theme.text if board.file.is_named else theme.quiet)
        sheet.label(when, moment_in_words(board.file.time), SMALL, theme.quiet)
        more = Command(
            f"more/{id}", f"More about {title}", partial(self._show_details, board), "more", shows_label=False
        )
        sheet.add(more.at(Rect(tile.right - FINGER, tile.bottom - FINGER, FINGER, FINGER)))

    def _show_details(self, board: KeptBoard, is_naming: bool = False) -> None:
        def show() -> None:
            self._panels.open(panel := KeptBoardPanel(board, self._boards, self._panels))
            if is_naming:
                self._panels.focus.type_in(panel.name)

        self._boards.load_preview(board, then=show)
