"""An event's levels and the terms of its play, as its public page of terms gives them."""

from rules_engine.rules.offers import Offer
from rules_engine.structure.blinds import Level
from tables.api.answers import levels
from tables.api.answers.base import Shape
from tables.api.answers.levels import BlindLevel, PlannedBreak
from tables.displays.selectors import league
from tables.live import rows
from tables.live.store import Reader
from tournaments.events.selectors.timeline import entry_closes
from tournaments.money.cents import to_cents


class ChipOffer(Shape):
    price: int
    """In cents."""
    chips: int
    terms: str
    """When it can be bought and how often, in words."""


class EventStructure(Shape):
    starting_stack: int | None
    """Null in a league's championship whose stacks go by certificates."""
    ante_kind: str
    """`big_blind` or `per_player`. In stud, each player antes."""
    levels: tuple[BlindLevel, ...]
    breaks: tuple[PlannedBreak, ...]
    past_last_level: str
    """Whether the last level's amounts then `double` or `repeat`."""
    hands_per_game: int | None
    """Of a rotation, or null with none. 0 is one hand for each player at the table."""
    entry_closes: str
    """In words, such as "when level 6 ends"."""
    reentries: int | None
    """How many each player may have. Null is no limit."""
    rebuy: ChipOffer | None
    add_on: ChipOffer | None


def project(read: Reader, event_id: int) -> EventStructure:
    event = rows.terms(read, event_id)
    structure, currency = event.structure, event.venue.currency
    stages = list(enumerate(structure.stages))
    return EventStructure(
        starting_stack=None if read(league.stacks, event_id) else event.stack,
        ante_kind=event.ante_kind,
        levels=tuple(levels.level_from(event, index) for index, stage in stages if isinstance(stage, Level)),
        breaks=tuple(filter(None, (levels.break_at(structure, index) for index, _ in stages))),
        past_last_level=event.rulebook.timing.past_last_level,
        hands_per_game=structure.rotation.hands if structure.rotation else None,
        entry_closes=entry_closes(event),
        reentries=event.reentries,
        rebuy=_offer(event.offers.rebuy, currency),
        add_on=_offer(event.offers.add_on, currency),
    )


def _offer(offer: Offer, currency: str) -> ChipOffer | None:
    if not offer.chips:
        return None
    price = sum(to_cents(part, currency) for part in (offer.pool, offer.fee, offer.dealer_fee))
    return ChipOffer(price=price, chips=offer.chips, terms=offer.terms)
