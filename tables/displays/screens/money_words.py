"""The bubble and the next prize jump, in the room's words."""

from typing import NamedTuple

from rules_engine.prizes.bubble import Prize, Reward
from tables.displays.selectors import bubble
from tables.displays.selectors.listing import Listing
from tables.live import states
from tables.live.store import Reader
from tournaments.core.filters import ordinal


class _Words(NamedTuple):
    goal: str
    reached: str
    one_place: str
    places: str


_WORDS = {
    Reward.MONEY: _Words("the money", "In the money", "Only the winner is paid", "{} places are paid"),
    Reward.SEAT: _Words("a seat", "All have a seat", "The winner gets a seat", "{} seats to be won"),
    Reward.GIFT: _Words("the prizes", "In the prizes", "The winner gets a prize", "{} places win a prize"),
    Reward.QUALIFYING: _Words("qualifying", "All have qualified", "The winner qualifies", "{} places qualify"),
}


class BubbleWords(NamedTuple):
    headline: str
    places: str
    is_on: bool  # the next player out is the last to win nothing


class JumpWords(NamedTuple):
    place: str
    prize: str
    next_out: str


def of_bubble(read: Reader, event_id: int) -> BubbleWords | None:
    if (found := read(bubble.bubble, event_id)) is None:
        return None
    words = _WORDS[found.reward]
    headline = {0: words.reached, 1: "On the bubble"}.get(found.to_go, f"{found.to_go:,} from {words.goal}")
    places = words.one_place if found.places == 1 else words.places.format(f"{found.places:,}")
    return BubbleWords(headline, places, is_on=found.to_go == 1)


def of_jump(read: Reader, event: Listing) -> JumpWords | None:
    if (jump := read(bubble.next_jump, event.pk)) is None:
        return None
    seats = read(states.summary, event.pk).seats
    return JumpWords(ordinal(jump.better.place), _won(event, jump.better, seats), _won(event, jump.next_out, seats))


def prize(event: Listing, place: int, cents: int, seats: int) -> str:
    if not cents:
        return ""
    return "A seat" if place <= seats else event.house.money(cents)


def _won(event: Listing, won: Prize, seats: int) -> str:
    return " + ".join(filter(None, (prize(event, won.place, won.cents, seats), won.gift))) or "nothing"
