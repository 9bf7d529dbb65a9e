"""A made-up event, for the Look page to show in the real lobby."""

import json
from datetime import datetime, timedelta

from rules_engine.rules.rulebook import preset
from rules_engine.structure.blinds import Break, Level, Structure
from tables.displays.screens.lobby import Lobby
from tables.displays.screens.lobby_panels import Players, Shown, Sides
from tables.displays.screens.lobby_play import Play
from tables.displays.screens.lobby_prizes import Purse, Rung
from tables.live.states import House
from tables.models import Panel
from tournaments.events.selectors.timeline import timeline
from tournaments.models import Event, Venue
from tournaments.money.cents import cents_per_unit

_PRIZES = (800, 500, 320, 220, 160)
_LEVELS = [Level(small_blind=small, big_blind=2 * small, ante=2 * small, minutes=20) for small in range(100, 900, 100)]
_STRUCTURE = Structure(stages=[*_LEVELS[:5], Break(minutes=15, colour_up="100s"), *_LEVELS[5:]])
_LEVEL, _BREAK = 3, 5  # stages


def lobby(venue: Venue) -> Lobby:
    house = House.of(venue)
    ladder = tuple(Rung(place, house.worth(prize), "", False) for place, prize in enumerate(_PRIZES, 1))
    purse = Purse(sum(_PRIZES) * cents_per_unit(venue.currency), 0, ladder=ladder)
    left = {Panel.PLAYERS: Players(27, 40, ""), Panel.AVERAGE: 29_630, Panel.NEXT_BREAK: True, Panel.ENTRY: True}
    sides = Sides(tuple(Shown(panel.value, says) for panel, says in left.items()), (Shown(Panel.PRIZES.value, purse),))
    play = Play(players="", paused="Paused", sides=sides, standings="", sponsors="")
    return Lobby("sample", "Sample night", "No-limit hold'em", house, has_price=True, play=play)


def timelines(venue: Venue, now: datetime) -> dict[str, str]:
    """As JSON, by the names that the page gives its scenes."""
    scenes = {"level": (_LEVEL, now), "break": (_BREAK, now), "paused": (_LEVEL, None)}
    return {name: json.dumps(timeline(_event(venue, now, *scene), now)) for name, scene in scenes.items()}


def _event(venue: Venue, now: datetime, stage: int, since: datetime | None) -> Event:
    return Event(
        venue=venue,
        status=Event.Status.RUNNING,
        started_at=now,
        rulebook_data=preset("standard").rulebook.model_dump(mode="json"),
        structure_data=_STRUCTURE.model_dump(mode="json"),
        entry_levels=5,
        entry_through_break=True,
        clock_stage=stage,
        announced_stage=stage,
        clock_remaining=timedelta(minutes=14, seconds=20),
        clock_since=since,
    )
