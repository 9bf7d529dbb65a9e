"""The checks that span a tournament's days. Every change to one of them holds the tournament's lock."""

from collections.abc import Sequence

from rules_engine.errors import Code, Refusal
from tournaments.core.change import EventChange
from tournaments.days.selectors import across, days
from tournaments.days.selectors.across import Bar
from tournaments.models import Action, Entry, Event


def require_entries_taken(change: EventChange) -> None:
    event = change.event
    if event.tournament_id is None:
        return
    for other in days.standing(event):
        if other.status == Event.Status.FINISHED:
            raise Refusal(f"The tournament finished on day {other.day.label}.", code=Code.EVENT_OVER)
        if other.day.number > event.day.number and (other.day.drawn_at or other.day.opened_at):
            raise Refusal(
                f"The seats for day {other.day.label} have been drawn, so this day takes no more entries.",
                code=Code.ENTRY_CLOSED,
            )
    if event.day.is_closed and not event.entry_open:
        change.forbid(
            f"Day {event.day.label} takes no entries.", "It is for the players who have bagged.", code=Code.ENTRY_CLOSED
        )


def require_may_enter(change: EventChange, others: Sequence[Entry]) -> None:
    """`others` are the player's entries on the other days. Somebody who has bagged is told what will happen."""
    if not others:
        return
    _enforce(change, across.to_a_place(change.event, others))
    if bags := across.bags_of(others):
        rule = change.event.rulebook.days.cite("several_bags")
        change.rule = f"{others[0].name} has bagged {across.in_words(bags)}. {rule}"


def require_may_go_on(change: EventChange, entries: Sequence[Entry], *, to_a_seat: bool) -> None:
    """Before a place, a payment or chips. Registering has just asked about the house's rules."""
    is_new = not change.logged.isdisjoint((Action.REGISTERED, Action.WAITLISTED))
    for bar in across.bars(change.event, [entry.player_id for entry in entries], to_a_seat=to_a_seat).values():
        if not (is_new and bar.is_house_rule):
            _enforce(change, bar)


def require_may_come_back(change: EventChange, entry: Entry) -> None:
    event, others = change.event, across.elsewhere(change.event, entry.player_id)
    if not others:
        return
    _enforce(change, across.to_a_place(event, others))
    if entry.busted_at:
        _enforce(change, across.to_two_seats(event, others, counting_draws=False))
        for other in across.played(event, others):
            if other.entered_at and other.entered_at > entry.busted_at:
                since = f"{entry.name} has played in day {other.event.day.label} since."
                raise Refusal(since, event.rulebook.entries.cite("one_entry"))


def require_may_all_play(change: EventChange) -> None:
    """As a flight's play starts, or goes on after all. Its seats may have been drawn days ago."""
    event = change.event
    if not days.is_flight(event):
        return
    seated = event.entries.filter(status=Entry.Status.ACTIVE, entered_at__isnull=False)
    players = list(seated.values_list("player", flat=True))
    is_start, advice = event.started_at is None, "Cancel their entry in this flight first."
    for theirs in across.on_several_days(event, players).values():
        others = [entry for entry in theirs if entry.event_id != event.pk]
        if bar := across.to_two_seats(event, others, counting_draws=False):
            raise Refusal(f"{bar.message} {advice * is_start}".strip(), bar.rule)
    for bar in across.bars(event, players, to_a_seat=False).values() if is_start else ():
        _enforce(change, bar._replace(message=f"{bar.message} {advice}"))


def require_places_to_win(event: Event) -> None:
    if days.is_flight(event):
        raise Refusal(
            f"Day {event.day.label} is a flight, and ends when its players bag.",
            event.rulebook.days.cite("one_pool"),
            code=Code.IS_A_FLIGHT,
        )


def _enforce(change: EventChange, bar: Bar | None) -> None:
    if bar is None or any(data.get("what") == bar.message for _, data in change.notes):  # overruled already
        return
    if not bar.is_house_rule:
        raise Refusal(bar.message, bar.rule, code=Code.IN_ANOTHER_FLIGHT)
    change.forbid(bar.message, bar.rule, code=Code.IN_ANOTHER_FLIGHT)
