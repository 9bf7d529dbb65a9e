"""Who has won what in bounties, and what is on each head.

No total is kept until the finish. All follows from the payments, the knockouts and the envelopes drawn, so a correction
to any of them corrects the rest. `bought` is always `field.counted_payments(event)`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from django.db.models import QuerySet, Sum

from rules_engine.days.bags import Fate
from rules_engine.prizes import bounties, envelopes, places
from rules_engine.prizes.bounties import Claim, Collected
from tournaments.bounties.selectors import drums
from tournaments.models import Action, Bag, Entry, Event, Payment


def so_far(event: Event, bought: QuerySet[Payment]) -> Collected:
    """In a mystery event a head is its envelope, so it has nothing on it until that is drawn."""
    heads = _on_each(bought)
    if event.bounty_terms.is_mystery:
        drawn = drums.drawn(event)
        heads = envelopes.as_heads(min(sum(heads.values()), sum(drawn.values())), drawn, ())
    return bounties.collect(heads, claims(event))


def won(event: Event, bought: QuerySet[Payment], placed: Mapping[int, int] | None) -> Counter[int]:
    """By entry. With the final places, they add up to all that were bought."""
    if not event.bounty:
        return Counter()
    if not placed:
        return so_far(event, bought).paid
    barred = set(event.entries.filter(disqualified=True).values_list("pk", flat=True))
    left = event.entries.filter(status=Entry.Status.ACTIVE, entered_at__isnull=False).count()
    standing = {pk: place for pk, place in sorted(placed.items(), key=lambda row: row[::-1]) if pk not in barred}
    firsts = sorted(places.as_order(standing)[-1])
    # By place and not by status, since a corrected result can say that somebody else was left.
    survivors = [pk for pk, place in standing.items() if place <= left]
    heads = _on_each(bought)
    if event.bounty_terms.is_mystery:
        drum, drawn = drums.of(event), drums.drawn(event)
        undrawn = set(drum.hunted if drum else ()).difference(drawn)
        sharing = sorted(undrawn & placed.keys(), key=lambda pk: (placed[pk], pk))
        heads = envelopes.as_heads(sum(heads.values()), drawn, sharing or survivors or firsts)
    on_those_out = {pk: claim for pk, claim in claims(event).items() if pk not in survivors}
    return bounties.at_the_end(bounties.collect(heads, on_those_out), set(survivors), firsts)


def hunters(event: Event) -> dict[int, list[int]]:
    """For each entry that is out, those who share its bounty, from the button's left."""
    found = defaultdict(list)
    credits = Entry.knocked_out_by.through.objects.filter(
        from_entry__event=event, to_entry__entered_at__isnull=False, to_entry__disqualified=False
    )
    for out, hunter in credits.order_by("from_entry__bust_order", "pk").values_list("from_entry", "to_entry"):
        found[out].append(hunter)
    return dict(found)


def credited(entry: Entry) -> list[Entry]:
    """Those who knocked it out, from the button's left."""
    credits = Entry.knocked_out_by.through.objects.filter(from_entry=entry).select_related("to_entry__player")
    return [one.to_entry for one in credits.order_by("pk")]


def at_the_table(entry: Entry) -> list[int]:
    """The entries that sat there when it went out, from the button's left, if its bust says."""
    bust = entry.log.filter(action=Action.BUSTED, undone=False).order_by("pk").last()
    return list(bust.data.get("from_button", ())) if bust else []


def sharers(entry_ids: Collection[int]) -> set[int]:
    """Everybody who has a part in a knockout that one of these has a part in."""
    credits = Entry.knocked_out_by.through.objects
    theirs = credits.filter(to_entry__in=entry_ids).values("from_entry")
    return set(credits.filter(from_entry__in=theirs).values_list("to_entry", flat=True))


def claims(event: Event) -> dict[int, Claim]:
    found = {out: Claim(takers, event.bounty_terms.carried) for out, takers in hunters(event).items()}
    return found | _bags_given_up(event) if event.tournament_id else found


def _on_each(bought: QuerySet[Payment]) -> dict[int, int]:
    return {pk: int(cents) for pk, cents in bought.values_list("entry").annotate(Sum("bounty")).order_by("entry")}


def _bags_given_up(event: Event) -> dict[int, Claim]:
    """Such a bag's whole head passes to the same player's bag that plays."""
    bags = Bag.objects.filter(entry__event=event, voided=False).order_by("pk")
    given_up = bags.filter(fate__in=(Fate.SURRENDERED, Fate.ADDED), entry__status=Entry.Status.BUSTED)
    playing = bags.filter(fate=Fate.PLAYS, entry__player__in=given_up.values("entry__player"))
    columns = ("entry", "entry__player", "event__day__number")
    heirs = {(player, day): pk for pk, player, day in playing.values_list(*columns)}
    return {
        pk: Claim([heirs[player, day]], percent_carried=100)
        for pk, player, day in given_up.values_list(*columns)
        if (player, day) in heirs
    }
