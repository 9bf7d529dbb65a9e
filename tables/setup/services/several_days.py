"""Making a tournament with its flights and later days, and changing which days it has."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from string import ascii_uppercase
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.rules.rulebook import Preset
from tables.seating.services import floor_plan
from tables.setup.services import series
from tournaments.core.change import Change, EventChange
from tournaments.days.selectors import days as selected
from tournaments.days.services import days, planning
from tournaments.days.services.days import Planned
from tournaments.events.services import events
from tournaments.leagues.services import leagues
from tournaments.models import Action, Event
from tournaments.money.cents import to_units
from tournaments.rulebooks.selectors.rulebooks import of_event
from tournaments.rulebooks.services import rulebooks

# One day's own field cannot choose the stack, and its time limit cannot give the places.
_FOR_ONE_DAY = {"large_field": 0, "large_field_stack": 0, "time_limit_minutes": 0}


def create(change: Change, preset: Preset, name: str, plan: Sequence[Planned], **terms: Any) -> list[Event]:
    """Returns an event for each of the `plan`, in its order. `terms` are any of the preset's that are to differ."""
    planning.require_in_order(plan)
    planning.require_no_end(plan[-1])
    terms |= _FOR_ONE_DAY
    made = [floor_plan.create_event(change, preset, name=name, starts_at=one.starts_at, **terms) for one in plan]
    days.join(change, name, list(zip(made, plan, strict=True)))
    return made


def create_as_typed(
    change: Change, key: str, preset: Preset, league_id: int | None, plan: Sequence[Planned], **terms: Any
) -> str:
    """`key` is the rulebook's. `terms` are the name, and whatever else was typed."""
    name = terms.pop("name")
    if key.isdecimal() and terms:
        rulebooks.require_approval(change, rulebooks.locked(change, int(key)))
    if (guarantee := terms.pop("guarantee", None)) is not None:
        prizes = preset.event.prize_plan.model_copy(update={"guarantee": to_units(guarantee, change.venue.currency)})
        terms["prize_plan_data"] = prizes.model_dump(mode="json")
    if bounties := terms.pop("bounties", None):
        rulebook = preset.rulebook.model_copy(update={"bounties": bounties.unless_flat})
        preset = preset.model_copy(update={"rulebook": rulebook})
    made = create(change, preset, name, plan, league=leagues.for_new_event(change, preset, league_id), **terms)
    counts = f" It counts once towards {made[0].league.name}." if made[0].league else ""
    return f"{name} is listed, with {_in_words(made)}.{counts}{_left_out(preset)}"


def copy(change: Change, event: Event, name: str, start: datetime) -> list[Event]:
    """The event's whole tournament again. Its first flight is at `start`, and the rest follow as they did."""
    listed = selected.of_tournament(event.tournament_id or 0)
    played, zone = list(selected.standing(event) or listed), change.venue.zone
    if not played[0].day.is_flight:
        played = list(listed)
    later_by = start.astimezone(zone).replace(tzinfo=None) - played[0].starts_at.astimezone(zone).replace(tzinfo=None)
    moved = [
        replace(planning.of_event(one), starts_at=(one.starts_at.astimezone(zone) + later_by).astimezone(UTC))
        for one in played
    ]
    moved[-1] = replace(moved[-1], last_level=0, percent_left=Decimal(0))  # a day after it may not have been needed
    plan = planning.numbered([one for one in moved if one.letter], [one for one in moved if not one.letter])
    made = [_like(change, one, planned.starts_at) for one, planned in zip(played, plan, strict=True)]
    days.join(change, name, list(zip(made, plan, strict=True)))
    return made


def add_flight(change: EventChange, planned: Planned) -> str:
    listed = _still_to_finish(change)
    flights = [one for one in selected.of_tournament(change.event.tournament_id or 0) if one.day.is_flight]
    if not flights:
        raise Refusal("This tournament began as a one-day event, so it has no flights.")
    if drawn := next((one for one in listed if one.day.drawn_at or one.day.opened_at), None):
        raise Refusal(f"The seats for day {drawn.day.label} have been drawn, so it is too late for another flight.")
    planning.require_few_enough(len(flights) + 1, 0)
    if same := next((one for one in listed if one.day.is_flight and one.starts_at == planned.starts_at), None):
        change.double_check(f"Day {same.day.label} starts then too. This adds a second flight at the same time.")
    source = next((one for one in reversed(listed) if one.day.is_flight), listed[0])
    return _add(change, source, replace(planned, number=1, letter=ascii_uppercase[len(flights)], takes_entries=False))


def add_later_day(change: EventChange, planned: Planned) -> str:
    last = _still_to_finish(change)[-1]
    planning.require_few_enough(0, last.day.number)
    planned = replace(planned, number=last.day.number + 1, letter="")
    planning.require_no_end(planned)
    return _add(change, last, planned)


def edit_day(change: EventChange, typed: Planned) -> str:
    event = change.event
    _still_to_finish(change)
    day = event.day
    is_moved = typed.starts_at != event.starts_at.replace(second=0, microsecond=0)
    if is_moved and event.started_at:
        raise Refusal("Play has started, so the start cannot change.")
    start, takes_entries = typed.starts_at if is_moved else event.starts_at, typed.takes_entries and day.number > 1
    planned = replace(typed, number=day.number, letter=day.letter, starts_at=start)
    planning.require_fits(event, planned)
    events.edit(change, {"starts_at": start})
    if (typed.last_level, typed.percent_left) != (day.last_level, day.percent_left):
        _require_end_ahead(event, planned)
        day.last_level, day.percent_left = typed.last_level, typed.percent_left
        change.log(Action.EVENT_EDITED, what="the end of the day")
    if takes_entries != day.takes_entries:
        day.takes_entries, event.entry_override = takes_entries, None
        change.log(Action.EVENT_EDITED, what="whether it takes entries")
    day.save(update_fields=["last_level", "percent_left", "takes_entries"])
    return f"Day {day.label} is saved."


def _require_end_ahead(event: Event, typed: Planned) -> None:
    if selected.next_day(event) is None:
        planning.require_no_end(typed)
    if selected.bags(event).exists():
        raise Refusal("Players have bagged, so the end of the day cannot change.")
    if event.started_at and 0 < typed.last_level < (level := event.structure.level_number(event.announced_stage)):
        raise Refusal(f"The clock is at level {level}, so the day cannot end after level {typed.last_level}.")


def _still_to_finish(change: EventChange) -> list[Event]:
    if change.event.tournament_id is None:
        raise Refusal("This event has only one day.")
    listed = list(selected.standing(change.event))
    if not listed or any(one.status == Event.Status.FINISHED for one in listed):
        raise Refusal(f"The tournament {'has finished' if listed else 'was cancelled'}.")
    return listed


def _add(change: EventChange, source: Event, planned: Planned) -> str:
    planning.require_fits(source, planned)
    events.check_start(change, planned.starts_at)
    change.log(Action.EVENT_EDITED, what=f"day {planned.label} was added")
    assert source.tournament is not None
    days.add(source.tournament, _like(change, source, planned.starts_at), planned)
    return f"Day {planned.label} is listed."


def _like(change: Change, source: Event, start: datetime) -> Event:
    """With the source's own tables, unless another event may be using them then."""
    near = (start - floor_plan.SAME_SITTING, start + floor_plan.SAME_SITTING)
    if change.venue.events.filter(starts_at__range=near).exclude(status__in=Event.OVER).exists():
        terms: dict[str, Any] = {
            "name": source.name,
            "league": source.league,
            "held_seats": events.seats_held_at_first(source),
        }
        return floor_plan.create_event(change, of_event(source, source.room.table_size), starts_at=start, **terms)
    [made] = series.copy(change, source, [start], name=source.name)
    return Event.objects.select_related("venue").get(pk=made.pk)


def _left_out(preset: Preset) -> str:
    said = [" Every flight starts with the same stack, whatever its size."] * bool(preset.event.large_field)
    said += [" The rulebook's time limit does not apply."] * bool(preset.event.time_limit_minutes)
    return "".join(said)


def _in_words(made: Sequence[Event]) -> str:
    flights = sum(one.day.is_flight for one in made)
    later = len(made) - flights
    return f"{flights} flight{'s' * (flights > 1)} and {later} later day{'s' * (later > 1)}"
