"""Correcting a finished event's results as they stand, with no seats and no reopening."""

from collections.abc import Collection, Mapping

from rules_engine.errors import Refusal
from rules_engine.prizes import places
from tournaments.core.change import EventChange
from tournaments.entries.selectors import field
from tournaments.leagues.services import league_scores
from tournaments.models import Action, Entry, Event, LogEntry
from tournaments.results.selectors import outcome
from tournaments.results.services import prizes, results

_AGREED_STAY = "An agreed prize stays with its player until it is changed in Correct the results."


def correct(
    change: EventChange, placed: Mapping[int, int], typed: Mapping[int, int], disqualified: Collection[int]
) -> str:
    """`typed` has the prizes that do not go by place, or by the deal."""
    event = change.event
    require_finished(event)
    before = {entry.pk: entry for entry in field.entries(event).exclude(place=None)}
    if placed.keys() != before.keys():
        raise Refusal("The form arrived incomplete. Reload the page and try again.")
    places.require_ranking(placed)
    if set(disqualified) >= before.keys():
        raise Refusal("Somebody has to win, so not everybody can be disqualified.")
    if paid := next((before[pk] for pk in disqualified if typed.get(pk)), None):
        raise Refusal(f"{paid.name} is disqualified, and so wins no prize.")
    placed = places.with_a_winner(placed, disqualified)
    was: dict[str, object] = {
        "places": [(pk, one.place) for pk, one in before.items()],
        "order": field.bust_order(event),
    }
    was["disqualified"] = [pk for pk, one in before.items() if one.disqualified]
    order_busts(change, placed)
    _disqualify(event, disqualified)
    _require_whole_pool(change, placed, typed)
    prizes.store(change, placed, typed)
    league_scores.award_again(change)
    after = field.entries(event).exclude(place=None).order_by("place", "number")
    changed = [one for one in after if _standing(one) != _standing(before[one.pk])]
    if not changed:
        raise Refusal("Those are the results as they stand, so nothing was changed.")
    rows = [(one.pk, _standing(before[one.pk]), _standing(one)) for one in changed]
    change.log(Action.RESULTS_CORRECTED, changed, rows=rows, was=was, **outcome.to_log(event, placed, typed))
    return "The results are corrected." + " Winnings lists what is left to settle." * field.payouts_made(event).exists()


def shift(change: EventChange, entry: Entry, step: places.Shift, seen_place: int) -> str:
    event = change.event
    if entry.place != seen_place:
        raise Refusal(f"{entry.name}'s place has just changed, so nothing was moved. Look again.")
    stored = outcome.stored_places(event)
    placed = places.places(len(stored), places.shifted(places.as_order(stored), entry.pk, step))
    typed = event.entries.filter(pk__in=outcome.typed_prizes(event)).values_list("pk", "prize")
    disqualified = list(event.entries.filter(pk__in=stored, disqualified=True).values_list("pk", flat=True))
    if places.with_a_winner(placed, disqualified) != placed:
        raise Refusal("A disqualified player cannot be first.")
    said = correct(change, placed, {pk: cents or 0 for pk, cents in typed}, disqualified)
    return f"{entry.name} is now in place {placed[entry.pk]}. {said}" + f" {_AGREED_STAY}" * bool(typed or event.deal)


def take_back(change: EventChange, corrected: LogEntry) -> None:
    event, was = change.event, corrected.data["was"]
    if not event.is_over or event.log.filter(action=Action.FINISHED, pk__gt=corrected.pk).exists():
        raise Refusal("The event has been reopened since. Once it has finished, correct the results again.")
    corrected.undone = True
    corrected.save()
    results.store_order(change, was["order"])
    _disqualify(event, was["disqualified"])
    prizes.store(change, dict(was["places"]), outcome.typed_prizes(event))
    league_scores.award_again(change)


def require_finished(event: Event) -> None:
    if event.status != Event.Status.FINISHED:
        raise Refusal("This event is cancelled." if event.is_over else "The event has not finished.")


def order_busts(change: EventChange, placed: Mapping[int, int]) -> None:
    """The order of busts follows the places, so that it holds if the event is reopened."""
    busted = change.event.entries.filter(status=Entry.Status.BUSTED).values_list("pk", flat=True)
    results.store_order(change, places.as_order({pk: placed[pk] for pk in busted}))


def _disqualify(event: Event, disqualified: Collection[int]) -> None:
    placed = event.entries.exclude(place=None)
    placed.filter(disqualified=True).update(disqualified=False)
    placed.filter(pk__in=disqualified).update(disqualified=True)


def _require_whole_pool(change: EventChange, placed: Mapping[int, int], typed: Mapping[int, int]) -> None:
    event, money = change.event, change.venue.money
    if typed:
        pool = field.summary(event).pool
        if over := sum(sum(part.values()) for part in outcome.agreed(event, placed, typed)) - pool:
            out_by = f"{money(abs(over))} {'more' if over > 0 else 'less'}"
            raise Refusal(f"The prizes come to {out_by} than the pool of {money(pool)}.", _AGREED_STAY)
    elif event.deal:
        parties = dict(event.deal["amounts"])
        if outsider := next((pk for pk, place in placed.items() if place <= len(parties) and pk not in parties), None):
            raise Refusal(
                f"{change.entry(outsider).name} was not in the deal. Use Correct the results, and type the prizes."
            )


def _standing(entry: Entry) -> list[int | None]:
    return [entry.place, entry.prize, entry.disqualified]
