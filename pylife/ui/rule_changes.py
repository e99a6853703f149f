"""Putting a new rule into force."""

from pylife.engine.world import World
from pylife.play.loading import Loaded, random_world
from pylife.play.surprise import surprising_rule
from pylife.rules.rule import Rule
from pylife.rules.spelling import for_people
from pylife.ui.session import Session


def use(session: Session, rule: Rule) -> None:
    session.game.set_rule(rule)


def surprise(session: Session) -> None:
    world, random = session.world, session.random.spawn(1)[0]

    def found(rule: Rule) -> None:
        use(session, rule)
        if not session.world.population:
            session.game.load(with_soup, lambda _: session.show_everything())
        session.game.play()
        session.say(f"Now playing {for_people(rule)}")

    def with_soup(empty: World) -> Loaded:
        return Loaded(random_world(empty.board, empty.rule, random))

    session.say("Trying rules…")
    session.in_background(lambda interrupt: surprising_rule(world, random, interrupt), found)
