"""The part of the rulebook's editor that holds a cash rulebook's two lists."""

import re
from typing import Any

from rules_engine.cash.stakes import MOST_STAKE, read_amounts
from rules_engine.errors import Refusal
from rules_engine.games import Game, Limit
from rules_engine.room.seating import MAX_SEATS
from rules_engine.rules.sections.cash import Cash
from tournaments.core.posted import Posted, whole_number


def rows(rules: Cash) -> dict[str, Any]:
    listed = {listing.limit: listing for listing in rules.games}
    return {
        "collection": [*rules.collection, None, None],
        "limits": [(limit, listed.get(limit)) for limit in Limit],
        "games": list(Game),
    }


def read(posted: Posted) -> dict[str, Any]:
    """The lists that the form holds, still to be validated."""
    data: dict[str, Any] = {}
    if "dealt_in" in posted.data:
        charges = sorted(
            (
                whole_number(players, "the number dealt in", 2, MAX_SEATS),
                whole_number(amount, "a collection", 0, MOST_STAKE),
            )
            for players, amount in posted.rows("dealt_in", "charge")
            if players or amount
        )
        data["collection"] = [{"players": players, "amount": amount} for players, amount in charges]
    if any(f"stakes_{limit}" in posted.data for limit in Limit):
        data["games"] = [listing for limit in Limit if (listing := _listing(posted, limit))]
    return data


def _listing(posted: Posted, limit: Limit) -> dict[str, Any] | None:
    games = posted.texts(f"games_{limit}")
    stakes = [read_amounts(typed) for typed in re.split("[,;]", posted.text(f"stakes_{limit}")) if typed.strip()]
    if bool(games) != bool(stakes):
        raise Refusal(f"{limit.label} needs both a game and a stake, or neither.")
    return {"limit": limit, "games": games, "stakes": sorted(set(stakes))} if games else None
