"""Who starts a later day: the chip counts so far and, once it is drawn, each table and seat."""

from dataclasses import dataclass

from tables.displays.screens import day_words
from tables.displays.selectors import bags, days, listing, publicity
from tables.displays.selectors.bags import Through
from tables.displays.selectors.days import Plan
from tables.festivals.screens.fixtures import Link
from tables.live.store import Reader
from tournaments.models import Event


@dataclass(frozen=True)
class Draw:
    code: str
    venue: str
    tournament: str
    title: str
    when: str = ""
    note: str = ""
    onward: Link | None = None
    figures: tuple[tuple[str, str], ...] = ()
    players: tuple[Through, ...] = ()
    is_drawn: bool = False
    shows_stacks: bool = False
    shows_flights: bool = False
    shortens_names: bool = False


def project(read: Reader, event_id: int) -> Draw:
    event, plan = read(listing.listing, event_id), read(days.plan, event_id)
    if plan is None or event.status == Event.Status.CANCELLED:
        return Draw(event.code, event.house.name, event.name, "There is no draw", note="This day will not be played.")
    today, counts, chosen = plan.today, read(bags.starting, event_id), read(publicity.at_event, event_id)
    figures = (("Players", f"{len(counts.players):,}"), ("Average stack", f"{counts.average:,}"))
    return Draw(
        code=event.code,
        venue=event.house.name,
        tournament=plan.name,
        title=f"Day {today.label} seat draw" if today.is_drawn else f"Through to day {today.label}",
        when=f"{'Starts' if today.awaits_bags else 'Started'} {day_words.when(today, event.house)}",
        note=_note(plan, has_bags=bool(counts.players)),
        onward=_onward(plan),
        figures=figures if len(counts.players) > 1 else (),  # the average of one stack would give that away
        players=counts.players,
        is_drawn=today.is_drawn,
        shows_stacks=chosen.stacks,
        shows_flights=len(plan.feeding) > 1 and not today.is_drawn,
        shortens_names=chosen.shortens,
    )


def _note(plan: Plan, *, has_bags: bool) -> str:
    if plan.today.is_opened:
        return "These are the seats and stacks with which the day began."
    if plan.today.is_drawn:
        return ""
    if not has_bags:
        return "Nobody has bagged yet. Players appear here as they do."
    if to_come := [one.label for one in plan.feeding if not one.is_bagged]:
        return f"Still to finish: day {', '.join(to_come)}. Seats are drawn after that."
    return "Tables and seats appear here once they are drawn."


def _onward(plan: Plan) -> Link | None:
    today, following = plan.today, plan.next_day
    if today.status == Event.Status.RUNNING:
        return Link("Find a seat as it is now", "public-seats", today.code)
    if today.status == Event.Status.FINISHED:
        return Link("Results", "public-results", today.code)
    if today.is_bagged and following:
        return Link(f"Who is through to day {following.label}", "public-draw", following.code)
    return None
