"""The pattern code box, and the ways to take a board elsewhere."""

from pylife.formats import rle
from pylife.jobs.threads import Job
from pylife.play.loading import pattern_of
from pylife.text import counted
from pylife.ui import transfer
from pylife.ui.panels.files import SavePanel
from pylife.ui.session import Session
from pylife.ui.toolkit.sheet import Choice, Panel, Sheet
from pylife.ui.toolkit.widgets import Look


class SharePanel(Panel):
    title = "Share"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._box = session, session.code_box
        self._filling: Job | None = None
        self._show_board()

    def _show_board(self) -> None:
        """Unless the box holds the player's own text, which is never thrown away."""
        session = self._session
        self.closed()
        self._world = session.world
        if not (self._box.is_edited and self._box.text):
            world, about = session.world, session.game.about
            self._box.show("")
            self._filling = session.jobs.start(
                lambda _: rle.write(pattern_of(world, about, exact=False)),
                lambda text: None if self._box.is_edited else self._box.show(text),
                lambda _: None,  # too big for RLE, which Copy RLE will say if it is asked
            )

    def closed(self) -> None:
        if self._filling:
            self._filling.cancel()

    def fill(self, sheet: Sheet) -> None:
        session, box = self._session, self._box
        if session.world is not self._world and not (session.game.is_playing or session.is_scrubbing):
            self._show_board()
        sheet.buttons(
            Choice("Copy RLE", lambda: transfer.copy_rle(session), "copy"),
            Choice("Copy link", lambda: transfer.copy_link(session), "link"),
            Choice("Save file", lambda: session.open(SavePanel(session)), "save"),
            Choice("Save PNG", lambda: transfer.save_picture(session, is_animated=False), "picture"),
            Choice("Save GIF", lambda: transfer.save_picture(session, is_animated=True), "film"),
            is_stacked=True,
            gap=5,
        )
        sheet.note("RLE is for any Life program. A link holds the whole board; nothing is uploaded.")
        sheet.heading(f"Pattern code  ·  {counted(len(box.text), 'character')}")
        rows = max(4, int((sheet.page.bottom + self.offset - sheet.bottom - 92) // box.font.line_height))
        sheet.text_box("Pattern code", box, "Type or paste RLE, or a link", rows)
        sheet.buttons(
            Choice("Load pattern", lambda: transfer.load_code_box(session), look=Look.PRIMARY),
            Choice("Paste here", self._paste, "paste"),
            Choice("Empty box", lambda: box.show(""), "erase"),
        )

    def _paste(self) -> None:
        self._box.select_all()
        transfer.paste_into(self._session, self._box)
