"""What a player's entries on a tournament's other days mean for an entry on this one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.text import get_text_list

from tournaments.models import Bag, Entry, Event

# Seats that were drawn for two flights count as being at once if the flights start this close together.
AT_ONCE = timedelta(hours=8)


class Bar(NamedTuple):
    message: str
    rule: str
    is_house_rule: bool  # the floor can overrule it


def everywhere(event: Event) -> QuerySet[Entry]:
    """The entries of the event's tournament, on the days that have not been cancelled."""
    found = Entry.objects.filter(event__tournament=event.tournament_id or 0)
    return found.exclude(event__status=Event.Status.CANCELLED)


def elsewhere(event: Event, player_id: int) -> list[Entry]:
    """The player's entries on the other days."""
    if event.tournament_id is None:
        return []
    return list(_with_days(everywhere(event).filter(player=player_id).exclude(event=event)))


def _with_days(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    documents = (f"event__{field.name}" for field in Event._meta.fields if field.name.endswith("_data"))
    found = entries.select_related("player", "event__day").defer(*documents)
    return found.order_by("event__starts_at", "pk")


def played(event: Event, entries: Iterable[Entry]) -> list[Entry]:
    """Those that make another entry in this event a re-entry: the busts, and stacks in play or bagged elsewhere."""
    return [
        entry
        for entry in entries
        if entry.status == Entry.Status.BUSTED
        or (entry.event_id != event.pk and entry.in_play and entry.event.started_at)
    ]


def limit_reached(event: Event, earlier: Sequence[Entry]) -> str:
    """Why a player who has had these entries may not play another, or nothing."""
    if any(entry.disqualified for entry in earlier):
        return "A disqualified player cannot enter again."
    if event.reentries is None or len(played(event, earlier)) <= event.reentries:
        return ""
    if event.reentries == 0:
        return "This event has no re-entry."
    return f"This event allows {event.reentries} re-{'entry' if event.reentries == 1 else 'entries'} a player."


def has_played_in(event: Event, others: Sequence[Entry]) -> str:
    """Goes before a refusal that this day's own list would not explain."""
    if not (before := played(event, others)):
        return ""
    labels = list(dict.fromkeys(entry.event.day.label for entry in before))
    return f"{before[0].name} has played in day {get_text_list(labels, 'and')}. "


def bags_of(others: Sequence[Entry]) -> list[Bag]:
    """Those that these entries hold for a later day."""
    if not (playing := [entry.pk for entry in others if entry.in_play]):
        return []
    sealed = Bag.objects.filter(entry__in=playing, voided=False, event__day__letter__gt="")
    return list(sealed.select_related("event__day").order_by("at", "pk"))


def in_words(bags: Sequence[Bag]) -> str:
    return get_text_list([f"{bag.chips:,} in day {bag.event.day.label}" for bag in bags], "and")


def standings(event: Event, player_ids: Collection[int]) -> dict[int, str]:
    """For the desk, before it takes any money: what each of these players has done on the other days."""
    if event.tournament_id is None:
        return {}
    found: dict[int, list[str]] = defaultdict(list)
    theirs = everywhere(event).filter(player__in=player_ids).exclude(event=event)
    others = list(_with_days(theirs.exclude(status=Entry.Status.CANCELLED)))
    chips = {bag.entry_id: bag.chips for bag in bags_of(others)}
    for entry in others:
        found[entry.player_id].append(f"{_standing(entry, chips.get(entry.pk))} day {entry.event.day.label}")
    return {player_id: ", ".join(said) for player_id, said in found.items()}


def _standing(entry: Entry, bagged: int | None) -> str:
    if entry.status == Entry.Status.BUSTED:
        return "disqualified in" if entry.disqualified else "out in"
    if bagged:
        return f"bagged {bagged:,} in"
    return "playing in" if entry.in_play and entry.event.started_at else "registered for"


def to_a_place(event: Event, others: Sequence[Entry]) -> Bar | None:
    """What keeps a player from holding a place, the limit on re-entries aside."""
    rules = event.rulebook
    for entry in others:
        there = entry.event
        if entry.status in Entry.LIVE and there.day.number != event.day.number:
            if there.status == Event.Status.BAGGED:
                message = f"{entry.name} has a bag from day {there.day.label}, and plays that."
            else:
                message = f"{entry.name} is {'in' if entry.in_play else 'registered for'} day {there.day.label}."
            return Bar(message, rules.entries.cite("one_entry"), is_house_rule=False)
    if rules.days.several_bags == "first" and (bags := bags_of(others)):
        return Bar(f"{others[0].name} has bagged {in_words(bags)}.", rules.days.cite("several_bags"), False)
    return None


def to_two_seats(event: Event, others: Sequence[Entry], *, counting_draws: bool = True) -> Bar | None:
    for entry in others:
        there = entry.event
        at_once = counting_draws and there.has_seats and abs(there.starts_at - event.starts_at) < AT_ONCE
        if entry.in_play and (there.is_running or at_once):
            message = (
                f"{entry.name} {'is still playing' if there.is_running else 'has a seat'} in day {there.day.label}."
            )
            return Bar(message, event.rulebook.days.cite("another_flight"), is_house_rule=False)
    return None


def bars(event: Event, player_ids: Collection[int], *, to_a_seat: bool = True) -> dict[int, Bar]:
    """By player, for those who hold a place or wait for one. Much may have happened since they signed up."""
    found = {}
    for player_id, theirs in on_several_days(event, player_ids).items():
        others = [entry for entry in theirs if entry.event_id != event.pk]
        bar = to_a_place(event, others) or (to_two_seats(event, others) if to_a_seat else None)
        if bar is None and (before := has_played_in(event, others)) and (limit := limit_reached(event, theirs)):
            bar = Bar(before + limit, event.rulebook.days.cite("another_flight"), is_house_rule=True)
        if bar:
            found[player_id] = bar
    return found


def why_kept_out(event: Event, player_id: int) -> str:
    """What on the other days keeps a player from entering this one, or nothing."""
    if not (others := elsewhere(event, player_id)):
        return ""
    if bar := to_a_place(event, others):
        return bar.message
    before, limit = (
        has_played_in(event, others),
        limit_reached(event, [*event.entries.filter(player=player_id), *others]),
    )
    return before + limit if before and limit else ""


def on_several_days(event: Event, player_ids: Collection[int]) -> dict[int, list[Entry]]:
    """All the entries of those of this event's players who have one on another day too."""
    found: dict[int, list[Entry]] = defaultdict(list)
    if event.tournament_id is None or not player_ids:
        return found
    wanted, same = set(player_ids), everywhere(event).filter(player=OuterRef("player"))
    entries = everywhere(event).filter(Exists(same.filter(event=event)), Exists(same.exclude(event=event)))
    for entry in _with_days(entries.filter(player__in=wanted) if len(wanted) == 1 else entries):
        if entry.player_id in wanted:
            found[entry.player_id].append(entry)
    return found


def namesakes(event: Event, search_name: str) -> dict[int, int]:
    """The number that each player of that name goes by, which is the same on every day."""
    alike = Entry.objects.filter(event__tournament=event.tournament_id or 0, player__search_name=search_name)
    return dict(alike.values_list("player", "namesake"))


def with_waitlists(event: Event) -> list[int]:
    """The other days that may have passed somebody over for being in this one."""
    waiting = everywhere(event).filter(status=Entry.Status.WAITING).exclude(event=event)
    return list(waiting.values_list("event", flat=True).distinct())
