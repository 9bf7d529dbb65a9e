"""What an event pays, as the televisions show it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from tables.api.answers.base import Shape
from tables.bounties.selectors import states as bounties
from tables.displays.selectors import bubble, lobby, publicity
from tables.displays.selectors.listing import Listing, listing
from tables.live import states
from tables.live.store import Reader
from tournaments.models import Event


class PrizeBand(Shape):
    """Neighbouring places that each win the same."""

    first_place: int
    last_place: int
    cash: int
    wins_seat: bool
    """In another event."""
    gift: str | None


class AgreedShare(Shape):
    name: str
    cash: int


class AgreedDeal(Shape):
    players: int
    """How many share their prizes."""
    left_to_play: int
    """For the winner, on top of a share."""
    shares: tuple[AgreedShare, ...] | None
    """Of those who are still playing. Null in a house that hides them."""


class EnvelopesLeft(Shape):
    cash: int
    """In each."""
    count: int


class BountyPrizes(Shape):
    kind: str
    """`flat`, `progressive` or `mystery`."""
    amount: int
    """The part of each entry's price that goes to bounties."""
    largest: int | None
    """The most that is on one head. Null unless they are progressive, and the event is not over."""
    mystery_pool: int | None
    """What is still in envelopes, or will be. Null unless they are mystery bounties, and the event has not ended."""
    envelopes: tuple[EnvelopesLeft, ...]
    """Those that are left, largest first. Empty until they are made up."""


class EventPrizes(Shape):
    """Money is in cents of the `currency`."""

    currency: str
    prize_pool: int
    guarantee: int | None
    ladder: tuple[PrizeBand, ...]
    """As the field stands. A deal, a tie or a correction may give otherwise: the results have what each has won."""
    to_bubble: int | None
    """How many must go out before all who are left win or qualify. Null until the field is final, or after a deal."""
    deal: AgreedDeal | None
    bounties: BountyPrizes | None


def project(read: Reader, event_id: int) -> EventPrizes:
    event, field, stakes = read(listing, event_id), read(states.summary, event_id), read(lobby.stakes, event_id)
    is_off, near = event.status == Event.Status.CANCELLED, read(bubble.bubble, event_id)
    amounts = field.prizes if event.is_concluded else read(bubble.prizes, event_id)
    return EventPrizes(
        currency=event.house.currency,
        prize_pool=field.pool,
        guarantee=stakes.guarantee or None,
        ladder=() if is_off else tuple(_bands(amounts, field.seats, stakes.gifts)),
        to_bubble=near.to_go if near else None,
        deal=None if is_off or stakes.left_to_play is None else _deal(read, event, stakes.left_to_play),
        bounties=None if is_off else _bounties(read, event, stakes.bounty),
    )


def _bands(amounts: Sequence[int], seats: int, gifts: Sequence[str]) -> Iterator[PrizeBand]:
    ladder = (
        (0 if place <= seats else cents or 0, place <= seats, gift or None)
        for place, (cents, gift) in enumerate(zip_longest(amounts, gifts), 1)
    )
    first = 1
    for (cash, wins_seat, gift), alike in groupby(ladder):
        last = first + len(list(alike)) - 1
        if cash or wins_seat or gift:
            yield PrizeBand(first_place=first, last_place=last, cash=cash, wins_seat=wins_seat, gift=gift)
        first = last + 1


def _deal(read: Reader, event: Listing, left_to_play: int) -> AgreedDeal:
    agreed = () if event.is_concluded else read(lobby.agreed, event.pk)
    shares = tuple(AgreedShare(name=name, cash=cents) for name, cents in agreed)
    return AgreedDeal(
        players=read(lobby.ending, event.pk).in_deal,
        left_to_play=left_to_play,
        shares=None if read(publicity.hidden_shares, event.pk) else shares,
    )


def _bounties(read: Reader, event: Listing, amount: int) -> BountyPrizes | None:
    if (terms := read(bounties.terms, event.pk)) is None:
        return None
    drum, has_heads = read(bounties.envelopes, event.pk), terms.is_progressive and not event.is_over
    return BountyPrizes(
        kind=terms.kind,
        amount=amount,
        largest=max(amount, read(bounties.largest_head, event.pk)) if has_heads else None,
        mystery_pool=drum.pool if drum else None,
        envelopes=tuple(EnvelopesLeft(cash=cents, count=count) for cents, count in (drum.left if drum else ())),
    )
