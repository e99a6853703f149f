"""Putting a new rule into force."""

from pylife.engine.geometry import Board
from pylife.engine.surface import Surface
from pylife.engine.world import World
from pylife.play.loading import Loaded, random_world, wrapped_board_for
from pylife.play.surprise import surprising_rule
from pylife.rules.rule import Rule
from pylife.rules.spelling import for_people
from pylife.ui.panels.question import Question
from pylife.ui.session import Session
from pylife.ui.toolkit.sheet import Choice
from pylife.ui.toolkit.widgets import Action, Look


def use(session: Session, rule: Rule) -> None:
    if rule.has_birth_on_zero and session.world.board.size is None:
        panel = session.panel
        offer_wrapped_board(session, rule, lambda: session.open(panel))
    else:
        session.game.change_setting(lambda world: world.under(rule))


def offer_wrapped_board(session: Session, rule: Rule, go_back: Action) -> None:
    def wrapped(world: World) -> World:
        if world.board.size:
            return world.on(Board(world.board.size, Surface.TORUS)).under(rule)
        board = wrapped_board_for(world.bounds)
        place = world.bounds if board.holds(world.bounds) else board.centred(world.bounds)
        return World.of(world.grid.cells().moved_to(place.left, place.top), board, rule, world.generation)

    def changed() -> None:
        go_back()
        session.show_everything()

    answers = [
        Choice("Use a wrapped board", lambda: session.game.change_setting(wrapped, changed), look=Look.PRIMARY),
        Choice("Leave it as it is", go_back),
    ]
    text = "With birth on 0, empty space comes alive, so the whole infinite board would fill at once."
    session.open(Question("This rule needs edges", text, answers))


def surprise(session: Session) -> None:
    world, random = session.world, session.random.spawn(1)[0]
    asked_of = session.game.state.starts[0]

    def found(rule: Rule) -> None:
        if session.game.state.starts[0] is not asked_of:
            return  # the player has moved on to another board or rule
        use(session, rule)
        if not session.world.population:
            session.game.load(with_soup, lambda _: session.show_everything())
        session.game.play()
        session.say(f"Now playing {for_people(rule)}")

    def with_soup(empty: World) -> Loaded:
        return Loaded(random_world(empty.board, empty.rule, random))

    session.say("Trying rules…")
    session.in_background(lambda interrupt: surprising_rule(world, random, interrupt), found)
