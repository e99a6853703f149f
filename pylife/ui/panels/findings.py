"""Identify and Census. Both work in the background, on the board as it was when they were asked."""

from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from pylife.analysis import wording
from pylife.analysis.census import Tally, Thing, census, thing_at
from pylife.analysis.identify import Finding, identify_board
from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import Box
from pylife.engine.grid import Interrupt
from pylife.engine.plane.grid import Plane
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.text import compact, printable
from pylife.ui import transfer
from pylife.ui.session import Session
from pylife.ui.toolkit.sheet import Choice, Panel, Sheet
from pylife.ui.toolkit.typography import SMALL, STRONG, TITLE
from pylife.ui.toolkit.widgets import Button, Look, Thumbnail
from pylife.ui.tools.tool import Highlight

T = TypeVar("T")

_MOST_IN_A_THUMBNAIL = 20_000  # cells


class _Inquiry(Panel, Generic[T]):
    def __init__(self, session: Session, work: Callable[[World, Interrupt], T]) -> None:
        super().__init__()
        self._session, self._work = session, work
        self._ask()

    def _ask(self) -> None:
        session = self._session
        session.game.pause()
        self._world, self._complaint = session.world, ""
        self._answer: T | None = None
        self._job = session.jobs.start(
            partial(self._work, self._world), self._answered, partial(setattr, self, "_complaint")
        )

    def _answered(self, answer: T) -> None:
        self._answer = answer

    def _show(self, sheet: Sheet, answer: T) -> None:
        raise NotImplementedError

    def fill(self, sheet: Sheet) -> None:
        if self._complaint:
            sheet.paragraph(self._complaint)
        elif self._answer is None:
            sheet.paragraph("Looking…")
            sheet.buttons(Choice("Cancel", self._session.close_panel, "close"))
        else:
            if self._session.world is not self._world:
                self._session.hand.highlight = None
                sheet.note(f"This is about the board as it was, at generation {compact(self._world.generation)}.")
                sheet.buttons(Choice("Look again", self._ask))
            self._show(sheet, self._answer)

    def closed(self) -> None:
        self._job.cancel()
        self._session.hand.highlight = None


class _Answer(NamedTuple):
    finding: Finding
    cells: Cells | None
    highlight: Highlight | None = None


class IdentifyPanel(_Inquiry[_Answer]):
    title = "Identify"
    takes_taps = True

    def _answered(self, answer: _Answer) -> None:
        self._answer, self._session.hand.highlight = answer, answer.highlight

    def _show(self, sheet: Sheet, answer: _Answer) -> None:
        finding = answer.finding
        if answer.cells:
            sheet.add(Thumbnail(sheet.take(130), answer.cells))
        sheet.paragraph(wording.headline(finding), TITLE)
        sheet.paragraph(wording.behaviour(finding))
        facts = {"Period": f"{finding.period or ''}", "Speed": wording.speed(finding), "apgcode": finding.apgcode}
        for term, fact in facts.items():
            if fact:
                sheet.definition(term, printable(fact, 120))
        if finding.apgcode:
            copy = partial(transfer.copy_text, self._session, finding.apgcode, "the apgcode")
            sheet.buttons(Choice("Copy apgcode", copy, "copy"))
        sheet.note("Tap any object on the board to ask about that one. Census lists them all.")
        sheet.buttons(Choice("Census", lambda: self._session.open(CensusPanel(self._session)), "census"))


def identify(session: Session) -> None:
    """The object being explained, else the selection, else the board."""
    box = session.hand.selection

    def work(world: World, interrupt: Interrupt) -> _Answer:
        cells = world.grid.cells(box)
        if not cells:
            raise LifeError("There are no live cells here to identify.")
        return _Answer(
            identify_board(world, interrupt, box), cells if cells.population < _MOST_IN_A_THUMBNAIL else None
        )

    if session.hand.explained:
        identify_object(session, session.hand.explained)
    else:
        session.open(IdentifyPanel(session, work))


def identify_object(session: Session, cell: Point) -> None:
    def work(world: World, interrupt: Interrupt) -> _Answer:
        if thing := thing_at(world, cell, interrupt):
            return _Answer(thing.finding, thing.cells, _highlight(world, [thing]))
        raise LifeError("There is nothing there. Tap a live cell on the board.")

    session.open(IdentifyPanel(session, work))


class CensusPanel(_Inquiry[list[Tally]]):
    title = "Census"

    def __init__(self, session: Session) -> None:
        super().__init__(session, census)
        self._chosen: Tally | None = None

    def _show(self, sheet: Sheet, answer: list[Tally]) -> None:
        sheet.note("Tap a kind to see where they are." if answer else "The board is empty.")
        for tally, row in sheet.long_list(answer, 68):
            words, finding = wording.tally_in_words(tally), tally.finding
            look = Look.CHOSEN if tally is self._chosen else Look.PLAIN
            sheet.add(Button(row, words, partial(self._choose, tally), look=look))
            if len(tally.things[0].shape) < _MOST_IN_A_THUMBNAIL:
                sheet.add(Thumbnail(row._replace(width=row.height).inset(6, 6), tally.things[0].cells))
            kind = f"{finding.kind}, period {finding.period}" if finding.period != 1 else finding.kind
            detail = (
                f"{kind}  ·  {finding.apgcode or ''}".rstrip("· ") if finding.period else "not seen to repeat by itself"
            )
            sheet.label(row.trimmed(76, 10, 10, 34), words, STRONG)
            sheet.label(row.trimmed(76, 34, 10, 10), printable(detail, 80), SMALL, sheet.theme.quiet)

    def _choose(self, tally: Tally) -> None:
        session, world = self._session, self._world

        def show(highlight: Highlight) -> None:
            if session.panel is self and self._chosen is tally:
                session.hand.highlight = highlight

        self._chosen, session.hand.highlight = None if tally is self._chosen else tally, None
        session.in_background(lambda _: _highlight(world, tally.things), show)


def _highlight(world: World, things: list[Thing]) -> Highlight:
    points = [[world.board.wrapped(x + left, y + top) for x, y in shape] for _, shape, (left, top) in things]
    boxes: list[Box] = [thing.cells.bounds for thing in things[:2000]]
    return Highlight(Plane.of(Cells.of(point for thing in points for point in thing)), boxes)
