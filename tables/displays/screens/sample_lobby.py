"""A made-up event, for the Look page to show in the real lobby."""

import json
from datetime import datetime, timedelta

from rules_engine.games import Game, Limit
from rules_engine.rules.rulebook import preset
from rules_engine.structure.blinds import Break, Level, Structure
from tables.displays.screens.lobby import Lobby
from tables.displays.screens.lobby_panels import Players, Purchase, Shown, Sides, TopStacks
from tables.displays.screens.lobby_play import Play, sponsors_topic
from tables.displays.screens.lobby_prizes import Purse, Rung
from tables.displays.selectors import panels
from tables.displays.selectors.lobby import Holding
from tables.live.states import House
from tables.live.store import Reader
from tables.models import Panel
from tournaments.events.selectors.timeline import timeline
from tournaments.models import Event, Venue
from tournaments.money.cents import cents_per_unit

_PRIZES = (800, 500, 320, 220, 160)
_LEADERS = (Holding("Player 7", 81_500), Holding("Player 22", 64_200), Holding("Player 3", 52_900))
_LEVELS = [Level(small_blind=small, big_blind=2 * small, ante=2 * small, minutes=20) for small in range(100, 900, 100)]
_STRUCTURE = Structure(stages=[*_LEVELS[:5], Break(minutes=15, colour_up="100s"), *_LEVELS[5:]])
_LEVEL, _BREAK = 3, 5  # stages


def lobby(read: Reader, venue: Venue) -> Lobby:
    """With the house's own panels and sponsors."""
    house, chosen = House.of(venue), panels.of_venue(venue.pk)
    says = _says(venue, house)
    left, right = (tuple(Shown(one.value, says[one]) for one in side if says.get(one)) for side in chosen)
    play = Play("27 of 40 left", "Paused", Sides(left, right), standings="", sponsors=sponsors_topic(read, venue.pk))
    return Lobby("sample", "Sample night", "No-limit hold'em", house, has_price=True, play=play)


def _says(venue: Venue, house: House) -> dict[Panel, object]:
    """The sample is far from the money, and has no seats or code of its own, so those panels have nothing to say."""
    ladder = tuple(Rung(place, house.worth(prize), "", False) for place, prize in enumerate(_PRIZES, 1))
    return {
        Panel.PLAYERS: Players(27, 40, ""),
        Panel.AVERAGE: 29_630,
        Panel.CHIPS_IN_PLAY: 800_000,
        Panel.PRIZES: Purse(sum(_PRIZES) * cents_per_unit(venue.currency), "", ladder=ladder),
        Panel.LEADERS: TopStacks("Chip leaders", _LEADERS),
        Panel.CHIP_COLOURS: venue.chip_set.chips if venue.chip_set_data else (),
        Panel.PURCHASES: (Purchase("Rebuys", 6, f"{house.worth(20)} for 20,000"),),
        **dict.fromkeys((Panel.NEXT_BREAK, Panel.ENTRY, Panel.NEXT_LEVELS, Panel.TIME_OF_DAY), True),
    }


def timelines(venue: Venue, now: datetime) -> dict[str, str]:
    """As JSON, by the names that the page gives its scenes."""
    scenes = {"level": (_LEVEL, now), "break": (_BREAK, now), "paused": (_LEVEL, None)}
    return {name: json.dumps(timeline(_event(venue, now, *scene), now)) for name, scene in scenes.items()}


def _event(venue: Venue, now: datetime, stage: int, since: datetime | None) -> Event:
    return Event(
        venue=venue,
        status=Event.Status.RUNNING,
        started_at=now,
        game=Game.HOLDEM,
        limit=Limit.NO_LIMIT,
        rulebook_data=preset("standard").rulebook.model_dump(mode="json"),
        structure_data=_STRUCTURE.model_dump(mode="json"),
        entry_levels=5,
        entry_through_break=True,
        clock_stage=stage,
        announced_stage=stage,
        clock_remaining=timedelta(minutes=14, seconds=20),
        clock_since=since,
    )
