"""A rehearsal in words, for the director who is trying a structure."""

from collections.abc import Iterator
from datetime import datetime

from rules_engine.structure import stakes
from tournaments.days.selectors import days
from tournaments.entries.selectors import field
from tournaments.events.selectors import timeline
from tournaments.models import Action, Entry, Event


def progress(event: Event, now: datetime) -> str:
    summary, stage = field.summary(event), event.clock.at(now).stage
    what = timeline.describe(
        event.structure.stage(stage, event.rulebook.timing.past_last_level), event.structure.rotation
    )
    return (
        f"{_after(event, now)}  {timeline.stage_name(event, stage):9} {what:32} "
        f"{summary.left:,} left, average stack {summary.average_stack:,}"
    )


def summary(event: Event) -> Iterator[str]:
    assert event.ended_at is not None
    played, paid = event.log.filter(action=Action.NEXT_HAND, undone=False), len(field.summary(event).prizes)
    level = event.structure.level_number(event.clock_stage)
    lasted = _after(event, event.ended_at).strip()
    what = "day" if event.tournament_id else "event"
    yield f"The {what} lasted {lasted} and ended in level {level}, after {played.count():,} hands."
    if not all(game.is_tracked for game in stakes.all_games(event.structure, event.usual_game)):
        yield "Bots know only Hold'em and Omaha. For any other game they played Hold'em, at that game's stakes."
    if event.status == Event.Status.BAGGED:
        yield f"{days.bags(event).count():,} bagged."
    happenings = []
    for logged in event.log.filter(action__in=[Action.TABLE_BROKEN, Action.MERGED, Action.FINAL_TABLE]):
        broke = " and ".join(map(str, logged.data["tables"]))
        happenings.append(
            (logged.at, "The final table was drawn" if logged.action == Action.FINAL_TABLE else f"Table {broke} broke")
        )
    for logged in event.log.filter(action=Action.FIELD_REDRAWN):
        happenings.append((logged.at, f"The last {len(logged.data['moves'])} drew again for seats"))
    bubble = event.entries.filter(status=Entry.Status.BUSTED, place__gt=paid).order_by("place").first()
    if paid > 1 and bubble and bubble.busted_at and event.started_at and bubble.busted_at > event.started_at:
        happenings.append((bubble.busted_at, f"The last {paid} were in the money"))
    if happenings:
        yield "Along the way:"
    for at, words in sorted(happenings):
        yield f"{_after(event, at)}  {words}"


def _after(event: Event, moment: datetime) -> str:
    hours, minutes = divmod(int((moment - (event.started_at or moment)).total_seconds()) // 60, 60)
    return f"{hours:2} h {minutes:02} min"
