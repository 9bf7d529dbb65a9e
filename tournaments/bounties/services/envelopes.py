"""Cutting the bounty pool into envelopes, drawing them, and putting them back."""

from collections import Counter
from collections.abc import Sequence

from rules_engine.errors import Refusal
from rules_engine.prizes import envelopes
from tournaments.bounties.selectors import drums, ledger, mystery
from tournaments.core import sources
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried
from tournaments.entries.selectors import field
from tournaments.models import Action, Drum, Entry, Envelope, Event
from tournaments.results.services import prizes


def settle(change: EventChange) -> None:
    """Whatever has changed, the drum is left holding the rest of the pool, in one envelope for each head not drawn."""
    event = change.event
    if event.status == Event.Status.CANCELLED:
        return
    drum = drums.of(event)
    if event.status == Event.Status.BAGGED and (drum is None or carried.went_on_to(event)):
        return
    if drum and not (event.started_at or drum.event_id == event.pk):
        return  # its players have yet to move into this day
    has_altered = _put_back_those_not_out(change, drum) if drum else False
    if drum is None or not _is_in_use(event, drum):
        _cut(change, drum)
    elif has_altered | _refit(change, drum) | _draw_those_due(change, drum):
        prizes.share_again(change)


def follow_knockouts(change: EventChange, busted: Sequence[Entry]) -> None:
    """Draws at once, so that the answer to the bust can say what was won."""
    if drums.has_envelopes(change.event) and (drum := drums.of(change.event)):
        if change.ask.is_late and change.happened_at < drum.cut_at:
            _count_as_before_the_cut(change, drum, busted)
        if _draw_those_due(change, drum):
            prizes.share_again(change)


def type_in(change: EventChange, entry: Entry, cents: int) -> None:
    """What was in the envelope that was drawn from a real drum for this entry's knockout."""
    event, money = change.event, change.venue.money
    if drawn := Envelope.objects.filter(entry=entry).first():
        raise Refusal(f"The envelope for {entry.name} has been entered already, as {money(drawn.cents)}.")
    drum = drums.of(event)
    if drum is None or entry not in mystery.to_type_in(event):
        raise Refusal(f"No envelope is waiting to be drawn for {entry.name}.")
    if cents not in drum.left:
        raise Refusal(f"No envelope of {money(cents)} is left. If an earlier one was entered wrongly, undo that first.")
    _draw(change, drum, entry, cents, typed=True)
    prizes.share_again(change)


def undraw(change: EventChange, entry_id: int, cents: int) -> None:
    """For an undo. The envelope may have gone back already."""
    envelope = Envelope.objects.filter(entry=entry_id, cents=cents).first()
    if envelope and (drum := drums.of(change.event)):
        _put_back(change, drum, envelope)
        prizes.share_again(change)


def draw_again(change: EventChange, entry_id: int, cents: int) -> None:
    """For the undo of a comeback: the knockout has the envelope that it had, if nobody has drawn that since."""
    drum = drums.of(change.event)
    if drum and cents in drum.left and entry_id in set(drum.hunted).difference(drums.drawn(change.event)):
        _draw(change, drum, change.entry(entry_id), cents, typed=change.event.bounty_terms.drawn_by == "drum")


def withdraw(change: EventChange, drum: Drum | None) -> None:
    """For a drum from which nothing has been drawn."""
    if drum:
        drum.delete()
        change.touch(sources.best_envelope(change.event.pk))
        change.log(Action.ENVELOPES_WITHDRAWN)


def _is_in_use(event: Event, drum: Drum) -> bool:
    """Until somebody goes out, the cut can follow every change, or be taken back."""
    if event.is_over or drum.event_id != event.pk:
        return True
    return not field.busted(event.pk).keys().isdisjoint(drum.hunted)


def _cut(change: EventChange, drum: Drum | None) -> None:
    event = change.event
    hunted = sorted(field.in_play(event).values_list("pk", flat=True)) if mystery.can_be_cut(event) else []
    if not hunted:
        withdraw(change, drum)
        return
    left = mystery.as_cut(event, len(hunted))
    if drum is None or (drum.hunted, drum.left) != (hunted, left):
        is_again = drum is not None
        _store(change, drum or Drum(event=event, cut_at=change.now), hunted, left)
        change.log(Action.ENVELOPES_CUT, count=len(left), cents=sum(left), again=is_again)


def _refit(change: EventChange, drum: Drum) -> bool:
    event, drawn = change.event, drums.drawn(change.event)
    in_field = dict(event.entries.filter(field.IN_FIELD).values_list("pk", "status"))
    was_hunted = set(drum.hunted)
    hunted = sorted(pk for pk, status in in_field.items() if pk in was_hunted or status == Entry.Status.ACTIVE)
    rest, count = max(0, mystery.bought(event) - sum(drawn.values())), len(hunted) - len(drawn)
    left = drum.left if (sum(drum.left), len(drum.left)) == (rest, count) else envelopes.refit(drum.left, rest, count)
    if (drum.hunted, drum.left) == (hunted, left):
        return False
    if left != drum.left:
        taken, added = Counter(drum.left) - Counter(left), Counter(left) - Counter(drum.left)
        swap = {"taken": list(taken.elements()), "added": list(added.elements())}
        change.log(Action.ENVELOPES_CUT, count=len(left), cents=sum(left), again=True, swap=swap)
    _store(change, drum, hunted, left)
    return True


def _count_as_before_the_cut(change: EventChange, drum: Drum, busted: Sequence[Entry]) -> None:
    """A bust that reached the server late wins no envelope. At the money, it lifts the bubble into one instead."""
    order = list(field.busted(change.event.pk))
    hunted = set(drum.hunted)
    for entry in (one for one in busted if one.pk in hunted):
        outlasted_by = [pk for pk in order[order.index(entry.pk) :] if pk not in hunted]
        if change.event.bounty_terms.starts != "money":
            hunted.remove(entry.pk)
        elif outlasted_by:
            hunted ^= {entry.pk, outlasted_by[-1]}
    _store(change, drum, sorted(hunted), drum.left)


def _draw_those_due(change: EventChange, drum: Drum) -> bool:
    if change.event.bounty_terms.drawn_by != "software":
        return False
    due = mystery.undrawn(change.event, drum)
    for pk in due:
        _draw(change, drum, change.entry(pk), change.rng.choice(drum.left), typed=False)
    return bool(due)


def _draw(change: EventChange, drum: Drum, entry: Entry, cents: int, *, typed: bool) -> None:
    left = list(drum.left)
    left.remove(cents)
    _store(change, drum, drum.hunted, left)
    Envelope.objects.create(entry=entry, cents=cents)
    hunters = field.by_ids(ledger.hunters(change.event).get(entry.pk, []))
    change.log(Action.ENVELOPE_DRAWN, [entry, *hunters], on=entry.pk, cents=cents, typed=typed)


def _put_back_those_not_out(change: EventChange, drum: Drum) -> bool:
    wrong = list(Envelope.objects.filter(entry__event=change.event).exclude(entry__status=Entry.Status.BUSTED))
    for envelope in wrong:
        _put_back(change, drum, envelope)
    return bool(wrong)


def _put_back(change: EventChange, drum: Drum, envelope: Envelope) -> None:
    _store(change, drum, drum.hunted, sorted([*drum.left, envelope.cents], reverse=True))
    envelope.delete()
    change.log(Action.ENVELOPE_RETURNED, [envelope.entry], cents=envelope.cents)


def _store(change: EventChange, drum: Drum, hunted: list[int], left: list[int]) -> None:
    if drum.pk is None or drum.left[:1] != left[:1]:
        change.touch(sources.best_envelope(change.event.pk))
    drum.hunted, drum.left = hunted, left
    drum.save()
    change.touch(sources.field(change.event.pk))  # the drum's own event may be an earlier day
