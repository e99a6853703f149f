"""The rule: as text, in words, and as two grids of neighbourhoods to tap."""

from functools import partial

from pylife.play.game import Game
from pylife.rules.editing import WrittenStep, with_replaced, written_steps
from pylife.rules.parsing import RuleError, parse_rule
from pylife.rules.rule import LIFE, Rule, Term
from pylife.rules.spelling import for_people, shortest_step, titled
from pylife.rules.tables import ALIVE, DEAD, SIDE_CLASSES, Table
from pylife.rules.wording import step_in_words
from pylife.text import printable
from pylife.ui.actions.rule_changes import RuleChanger
from pylife.ui.actions.running import undo_commands
from pylife.ui.panels.presets import PresetsPanel
from pylife.ui.toolkit.commands import Command, option
from pylife.ui.toolkit.messages import Messages
from pylife.ui.toolkit.panel import Panel, PanelSlot
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import GAP, Sheet
from pylife.ui.toolkit.text_field import TextField
from pylife.ui.toolkit.typography import CAPTION, SMALL
from pylife.ui.toolkit.widgets import FINGER, Look, Neighbourhood

_GRID_ROWS = [(0, 1, 2), (3,), (4,), (5,), (6, 7, 8)]  # the totals in each row
_LIFE_READ_BACKWARDS = parse_rule("23/3")


class RulePanel(Panel):
    """A tap changes the rule at once. Typing only drafts one, or a run would suffer every half-typed rule."""

    title = "Rule"

    def __init__(self, game: Game, rules: RuleChanger, panels: PanelSlot, messages: Messages) -> None:
        super().__init__()
        self._game, self._rules, self._panels, self._messages = game, rules, panels, messages
        self._box = TextField(self._typed, submit=self._use_draft)
        self._box.is_code = True
        self._error = ""
        self._selected = 0
        self._draft = self._in_force = game.world.rule
        self._show(self._draft)

    def update(self) -> None:
        if self._game.world.rule != self._in_force and not self._game.is_busy:
            self._in_force = self._game.world.rule
            self._show(self._in_force)
        self._selected = min(self._selected, len(written_steps(self._draft)) - 1)

    def fill(self, sheet: Sheet) -> None:
        steps = written_steps(self._draft)
        sheet.buttons(
            Command("presets", "Presets", self._show_presets, "patterns"),
            Command("surprise", "Surprise me", self._rules.surprise, "surprise"),
            undo_commands(self._game)["undo"],  # the panel hides the usual Undo button
        )
        self._text(sheet)
        self._steps(sheet, steps)
        self._grid(sheet, "Birth", "A dead cell comes alive when its neighbours are…", DEAD, steps[self._selected])
        self._grid(sheet, "Survival", "A live cell lives on when its neighbours are…", ALIVE, steps[self._selected])
        # Last, because its length changes with every tap, and the grids must stay under the finger.
        sheet.heading("In words")
        for number, step in enumerate(steps, 1):
            words = step_in_words(step.step)
            if step.times > 1:
                sheet.paragraph(f"Step {number}, {step.times:,} times: {words}")
            else:
                sheet.paragraph(f"Step {number}: {words}" if len(steps) > 1 else words)

    def _show_presets(self) -> None:
        def edit_rule() -> None:
            self._panels.open(RulePanel(self._game, self._rules, self._panels, self._messages))

        self._panels.open(PresetsPanel(self._game, self._rules, edit_rule))

    def _text(self, sheet: Sheet) -> None:
        sheet.text_box("text", "Rule text", self._box, "For example 3/23, B36/S23 or 37/23 + 38/23")
        if self._error:
            sheet.paragraph(self._error, SMALL, sheet.theme.warning)
            return
        sheet.summary(step_in_words(written_steps(self._draft)[self._selected].step), lines=2)
        if self._box.is_edited:
            choices = [Command("use", "Use this rule", self._use_draft, look=Look.PRIMARY)]
            if self._draft == _LIFE_READ_BACKWARDS:
                sheet.note("Birth comes first here. Files write Life the other way round, as 23/3.")
                choices.append(Command("life", "I meant Life", partial(self._use, LIFE)))
            sheet.buttons(*choices)

    def _steps(self, sheet: Sheet, steps: list[WrittenStep]) -> None:
        path, times, step = steps[self._selected]
        sheet.buttons(
            Command("add", "Add step", partial(self._add_step, steps[self._selected]), "plus"),
            Command("more", "Repeat more", partial(self._edit, path, Term(times + 1, step)), "plus"),
            Command(
                "less", "Repeat less", partial(self._edit, path, Term(times - 1, step)), "minus", is_enabled=times > 1
            ),
            Command("remove", "Remove step", partial(self._edit, path), "clear", is_enabled=len(steps) > 1),
            is_stacked=True,
        )
        if len(steps) == times == 1:
            return  # one plain step needs no list, and the grids need the room
        sheet.heading("Steps, taken in turn")
        chips = [
            option(
                f"step {index + 1}",
                (f"{each.times:,} × " if each.times > 1 else "") + printable(shortest_step(each.step), 11),
                index == self._selected,
                partial(setattr, self, "_selected", index),
            )
            for index, each in enumerate(steps)
        ]
        sheet.button_grid(chips, 125)

    def _grid(self, sheet: Sheet, half: str, caption: str, centre: Table, written: WrittenStep) -> None:
        sheet.heading(half)
        sheet.note(caption)
        for totals in _GRID_ROWS:
            classes = [side_class for side_class in SIDE_CLASSES if side_class.total in totals]
            row = sheet.take(FINGER + 6, gap=6)
            row = Rect.around(row.centre, (row.width + GAP) * len(classes) / 6 - GAP, row.height)
            for side_class, tile in zip(classes, row.columns(len(classes), GAP), strict=True):
                members = SIDE_CLASSES[side_class] & centre
                is_on, is_partly_on = written.step & members == members, bool(written.step & members)
                toggled = Term(written.times, written.step & ~members if is_on else written.step | members)
                look = Look.PRIMARY if is_on else Look.CHOSEN if is_partly_on else Look.PLAIN
                colour = sheet.theme.on_accent if is_on else sheet.theme.text
                picture = Rect.around((tile.centre[0], tile.top + 20), 29, 29)
                id, toggle = (
                    f"{'alive' if centre == ALIVE else 'dead'} {side_class}",
                    partial(self._edit, written.path, toggled),
                )
                sheet.blank_button(tile, Command(id, f"{half} {side_class}", toggle, look=look))
                sheet.add(Neighbourhood(picture, side_class, centre == ALIVE, colour))
                sheet.label(tile.trimmed(top=35, bottom=1), str(side_class), CAPTION, colour, align=0.5)

    def _show(self, rule: Rule) -> None:
        self._draft, self._error, self._box.marked = rule, "", None
        self._box.show(for_people(rule))

    def _typed(self) -> None:
        try:
            self._draft, self._error, self._box.marked = parse_rule(self._box.text), "", None
        except RuleError as error:
            self._error = f"{error} The rule is still {printable(titled(self._in_force), 40)}."
            self._box.marked = error.position

    def _use_draft(self) -> None:
        if not self._error:
            self._use(self._draft)

    def _use(self, rule: Rule) -> None:
        self._rules.use(rule)
        # If a question has taken this panel's place, the rule is not in force yet.
        self._show(rule if self._panels.panel is self else self._in_force)

    def _add_step(self, after: WrittenStep) -> None:
        self._edit(after.path, Term(after.times, after.step), Term(1, after.step))
        self._selected += 1

    def _edit(self, path: tuple[int, ...], *replacement: Term) -> None:
        try:
            self._use(with_replaced(self._draft, path, *replacement))
        except RuleError as error:
            self._messages.complain(str(error))
