"""Sample mixed structures, and a night that plays one."""

from rules_engine.structure.blinds import Level, Structure
from rules_engine.structure.rotation import Rotation
from tables.dealer.screens import table as screen
from tables.live.store import Reader, for_one_use
from tests.dealer import Dealer
from tests.factories import Night
from tests.tablet import Tablet
from tournaments.events.services import clock


def level(times=1, game="", **amounts):
    amounts = amounts or {"small_blind": 100, "big_blind": 200}
    return Level(
        minutes=20, **{name: times * chips for name, chips in amounts.items()}, **{"game": game} if game else {}
    )


def stud(times=1, game="Razz"):
    return level(times, game, ante=25, bring_in=50, small_bet=200, big_bet=400)


def rotating(*games, hands=0, levels=3):
    amounts = {"small_blind": 100, "big_blind": 200, "ante": 100, "small_bet": 200, "big_bet": 400}
    amounts |= {"no_limit_small_blind": 50, "no_limit_big_blind": 100}
    rotation = Rotation(games=games, hands=hands)
    if any(game.is_stud for game in rotation.variants):
        amounts |= {"stud_ante": 25, "bring_in": 50}
    return Structure(stages=[level(times, **amounts) for times in range(1, levels + 1)], rotation=rotation)


def playing(structure, seating=None, **options):
    night = Night.at_tables(seating or {1: 3}, start=False, **options)
    night.do(lambda change: clock.edit_structure(change, structure))
    night.do(clock.start)
    return night


def tracked(structure, seating=None, **options):
    night = playing(structure, seating, **options)
    return night, Dealer(night).track(), Tablet(night)


def shown(night, table=1):
    return screen.project(Reader(for_one_use(), night.now), night.table(table).table_id)
