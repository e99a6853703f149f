"""The speed slider."""

from pylife.play.game import Game
from pylife.play.pace import FLAT_OUT, JUMPS, SPEEDS, in_short
from pylife.render.theme import Theme
from pylife.ui.actions.running import change_speed
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.typography import SMALL
from pylife.ui.toolkit.widgets import Label, Slider, Widget

_SHARE_OF_JUMPS = 0.42  # of the track; there are more jumps than ordinary speeds, but they are wanted less


def slider(game: Game, rect: Rect, theme: Theme) -> list[Widget]:
    speeds, speed = game.pace.speeds_on(game.world.grid), game.speed
    share = _SHARE_OF_JUMPS if speeds[-1].power else 0
    places = [(1 - share) * notch / (len(SPEEDS) - 1) for notch in range(len(SPEEDS))]
    places += [1 - share + share * notch / len(JUMPS) for notch in range(1, len(JUMPS) + 1)]
    place_of = dict(zip(speeds, places, strict=False))

    def change(value: float) -> None:
        game.pace.speed = min(speeds, key=lambda other: abs(place_of[other] - value))

    caption = Rect(rect.left + 12, rect.top + 2, rect.width - 24, 20)
    return [
        Label(caption, _caption(game), theme.quiet if game.pace.step_size == 1 else theme.accent, SMALL),
        Slider(rect, "speed", "Speed", place_of[speed], change, lambda notches: change_speed(game, notches)),
    ]


def _caption(game: Game) -> str:
    speed, size = game.speed, game.pace.step_size
    if size == 1:
        return speed.label
    return (
        f"Flat out, by {in_short(size)}"
        if speed == FLAT_OUT
        else f"{speed.per_second:,.0f} × {in_short(size)} a second"
    )
