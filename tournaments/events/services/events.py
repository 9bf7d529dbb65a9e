"""Creating an event from a preset, and editing its terms."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils.timesince import timesince

from rules_engine.errors import Code, Refusal
from rules_engine.prizes.payouts import PayoutTable
from rules_engine.prizes.prize_plan import PrizePlan
from rules_engine.rules.offers import Offers
from rules_engine.rules.rulebook import EventTemplate, Preset, Rulebook
from tournaments.core.change import Change, EventChange
from tournaments.days.services import planning
from tournaments.entries.selectors import field
from tournaments.entries.services.entries import require_not_over
from tournaments.events import moves
from tournaments.events.repeats import LATE_START
from tournaments.events.selectors import windows
from tournaments.events.services import formats, schedule
from tournaments.models import Action, Event, Payment
from tournaments.money.cents import to_cents
from tournaments.money.selectors.tabs import of as tabs_of
from tournaments.money.services import payout_table, tabs
from tournaments.tickets.services import prices

MAX_CAPACITY = 10_000
_FORMAT = EventTemplate.model_fields.keys() - {"held_seats", "lapse_automatically"}  # what an approval covers
_NOT_TERMS = {"table_size", "lapse_minutes", "prize_unit", *EventTemplate.parts}
TERMS = ("name", "starts_at", "lapse_at", *(name for name in EventTemplate.model_fields if name not in _NOT_TERMS))


def create(change: Change, preset: Preset, **terms: Any) -> Event:
    """`terms` are the name and start, and any of the preset's values that the director has changed."""
    [event] = build(change, preset, [terms.pop("starts_at")], **terms)
    check_start(change, event.starts_at)
    event.save()
    return event


def build(change: Change, preset: Preset, starts: Iterable[datetime], **terms: Any) -> list[Event]:
    """An event for each start, not yet saved."""
    template, venue = preset.event, change.venue
    defaults = template.model_dump(mode="json", exclude={"table_size", "lapse_minutes", *template.parts})
    defaults |= {f"{name}_data": getattr(template, name).model_dump(mode="json") for name in template.parts}
    defaults |= {name: to_cents(getattr(template, name), venue.currency) for name in template.money}
    defaults["prize_unit"] = max(1, to_cents(template.prize_unit, venue.currency))
    defaults["league_terms_data"] = preset.league and preset.league.model_dump(mode="json")
    defaults["held_seats"] = min(template.held_seats, terms.get("capacity", template.capacity))
    if terms.get("final_of"):  # whose places are all by invitation
        terms |= {"held_seats": 0, "lapse_at": None}
    rules = preset.rulebook.model_dump(mode="json")
    rules["entries"]["least_age"] = preset.rulebook.entries.least_age_at(venue.least_age)
    made = []
    for start in starts:
        times = {"starts_at": start, "lapse_at": lapse_at(change, template.lapse_minutes, start)}
        event = Event(venue=venue, rulebook_data=rules, **defaults | times | terms)
        event.entry_open = windows.entry_on_schedule(event, change.now)
        event.next_due_at = schedule.next_due(event, change.now)
        made.append(event)
    return made


def lapse_at(change: Change, minutes: int | None, start: datetime) -> datetime | None:
    """Counted on the venue's clock, whatever daylight saving does. A time that has passed lapses nobody."""
    if minutes is None:
        return None
    lapse = (start.astimezone(change.venue.zone) - timedelta(minutes=minutes)).astimezone(UTC)
    return lapse if lapse > change.now else None


def check_start(change: Change, start: datetime) -> None:
    if start < change.now - LATE_START:
        local, ago = start.astimezone(change.venue.zone), timesince(start, change.now, depth=1)
        change.double_check(f"{local:%A} {local.day} {local:%B %Y at %H:%M} is in the past, by {ago}.")


def seats_held_at_first(event: Event) -> int:
    """With those that the desk has given out since."""
    given = event.log.filter(action=Action.HELD_SEAT_GIVEN, undone=False).count()
    return min(event.held_seats + given, event.capacity)


def require_not_begun(change: EventChange) -> None:
    require_not_over(change)
    if change.event.started_at:
        raise Refusal("Play has started.")


def require_still_open(event: Event, names: Collection[str]) -> None:
    """Refuses a change to any of these terms that what has happened in the event rests on."""
    for_seats = field.payments(event).filter(kind__in=Payment.FOR_A_SEAT, reverses=None, reversal=None)
    if set(names) & set(EventTemplate.money) and for_seats.exclude(field.ON_TAB).exists():
        raise Refusal(
            "Somebody has already paid, so the price cannot change. Refund them first.", code=Code.TERMS_FIXED
        )
    with_chips = event.entries.filter(field.IN_FIELD)
    if set(names) & {"starting_stack", "large_field", "large_field_stack"} and with_chips.exists():
        raise Refusal("Players already have chips, so the starting stack cannot change.", code=Code.TERMS_FIXED)
    if set(names) & {"game", "limit", "ante_kind", "spread_big_blinds"} and event.started_at:
        raise Refusal("Play has started, so the game cannot change.", code=Code.TERMS_FIXED)


def _require_suits_its_tournament(event: Event, changed: Mapping[str, Any]) -> None:
    if changed.get("large_field") or changed.get("large_field_stack"):
        raise Refusal("Every flight starts with the same stack, so it cannot go by the size of the field.")
    if changed.get("time_limit_minutes") and event.day.is_flight:
        raise Refusal("No place is won in a flight, so it has no time limit. Set its end under Days.")
    if "starts_at" in changed:
        planning.require_fits(event, replace(planning.of_event(event), starts_at=changed["starts_at"]))


def edit(change: EventChange, terms: Mapping[str, Any]) -> None:
    event = change.event
    require_not_over(change)
    changed = {name: value for name, value in terms.items() if getattr(event, name) != value}
    summary = field.summary(event)
    new_price = changed.keys() & set(EventTemplate.money)
    require_still_open(event, changed)
    if event.tournament_id:
        _require_suits_its_tournament(event, changed)
    if changed.get("capacity", summary.holding) < summary.holding:
        raise Refusal(f"{summary.holding} players already hold a place, so the capacity cannot be lower than that.")
    if changed.keys() & {"capacity", "held_seats"}:
        free = terms.get("capacity", event.capacity) - summary.holding
        if terms.get("held_seats", event.held_seats) > free:
            raise Refusal(f"Only {free} places are free to be held.")
    if changed.get("held_seats") and not event.rulebook.entries.held_seats:
        change.forbid("This house holds no seats back.", event.rulebook.entries.cite("held_seats"))
    if of_format := sorted(changed.keys() & _FORMAT):
        formats.require_approval(change, ", ".join(of_format).replace("_", " "))
    if "lapse_at" in changed:
        if changed["lapse_at"] and changed["lapse_at"] <= change.now:
            raise Refusal("The time at which unpaid reservations lapse has already passed.")
        event.lapse = Event.Lapse.AHEAD
    if "starts_at" in changed and moves.has_moved(event.starts_at, changed["starts_at"]):
        check_start(change, changed["starts_at"])
        moves.note_old_start(event)
    if changed.keys() & {"entry_levels", "entry_through_break"}:
        event.entry_override = None
    for name, value in changed.items():
        setattr(event, name, value)
    if changed:
        change.log(Action.EVENT_EDITED, what=", ".join(sorted(changed)).replace("_", " "))
    if new_price:
        tabs.reprice(change)
        prices.check_new_price(change)


def edit_payouts(change: EventChange, table: PayoutTable, prize_unit: int, *, use: bool | None = None) -> str:
    """`use` says whether this table replaces another way of sharing the pool, if that has been asked."""
    require_not_over(change)
    event = change.event
    before = plan = event.prize_plan
    if use:
        plan = payout_table.in_use(before)
    elif use is None and table != event.payouts:
        plan = payout_table.after_typing(change, before)
    if (table, prize_unit, plan) != (event.payouts, event.prize_unit, before):
        formats.require_approval(change, "prizes")
    event.payouts_data, event.prize_unit = table.model_dump(mode="json"), prize_unit
    event.prize_plan_data = plan.model_dump(mode="json")
    change.log(Action.EVENT_EDITED, what="payouts")
    return f"The payouts are saved. {payout_table.remark(before, plan)}".strip()


def edit_rules(change: EventChange, rulebook: Rulebook) -> str:
    """A hand that is being played keeps the rules under which it was dealt."""
    require_not_over(change)
    before = dict(change.event.rulebook)
    rulebook = rulebook.model_copy(update={"bounties": before["bounties"]})  # which have an edit of their own
    if changed := [section.title.lower() for name, section in rulebook if section != before[name]]:
        old = {sentence for section in change.event.rulebook.sections for sentence in section.sentences()}
        new = [sentence for section in rulebook.sections for sentence in section.sentences() if sentence not in old]
        formats.require_approval(change, f"rules on {', '.join(changed)}", new)
        change.event.rulebook_data = rulebook.model_dump(mode="json")
        change.log(Action.EVENT_EDITED, what=f"rules on {', '.join(changed)}")
    still_owed = before["money"].tabs and not rulebook.money.tabs and tabs_of(change.event).owed.total()
    return "The rules are saved." + " What is on tabs already is still owed, under Settle up." * bool(still_owed)


def edit_part(change: EventChange, name: str, part: PrizePlan | Offers, what: str) -> None:
    require_not_over(change)
    if part != getattr(change.event, name):
        if isinstance(part, PrizePlan):
            prices.require_whole_price(change, part)
        formats.require_approval(change, what)
        setattr(change.event, f"{name}_data", part.model_dump(mode="json"))
        change.log(Action.EVENT_EDITED, what=what)
