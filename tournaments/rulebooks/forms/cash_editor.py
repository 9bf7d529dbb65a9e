"""The part of the rulebook's editor that holds a cash rulebook's two lists."""

import re
from typing import Any, TypedDict

from rules_engine.cash.stakes import read_amounts
from rules_engine.errors import Refusal
from rules_engine.games import Game, Limit
from rules_engine.rules.sections.cash import Cash, Charge, Listing
from tournaments.rulebooks import inputs


class Lists(TypedDict):
    collection: list[Charge | None]  # None is an empty row
    limits: list[tuple[Limit, Listing | None]]
    games: list[Game]


def rows(rules: Cash) -> Lists:
    listed = {listing.limit: listing for listing in rules.games}
    return {
        "collection": [*rules.collection, None, None],
        "limits": [(limit, listed.get(limit)) for limit in Limit],
        "games": list(Game),
    }


def read(sent: inputs.Rules) -> dict[str, Any]:
    """The lists that the form holds, still to be validated."""
    data: dict[str, Any] = {}
    if sent.dealt_in:
        typed = [row for row in sent.charges() if row.dealt_in.is_given or row.charge.is_given]
        charges = sorted((row.dealt_in(), row.charge()) for row in typed)
        data["collection"] = [{"players": players, "amount": amount} for players, amount in charges]
    if sent.stakes:
        data["games"] = [listing for limit in Limit if (listing := _listing(sent, limit))]
    return data


def _listing(sent: inputs.Rules, limit: Limit) -> dict[str, Any] | None:
    games, listed = sent.games.get(limit, []), sent.stakes.get(f"stakes_{limit}", "")
    stakes = [read_amounts(typed) for typed in re.split("[,;]", listed) if typed.strip()]
    if bool(games) != bool(stakes):
        raise Refusal(f"{limit.label} needs both a game and a stake, or neither.")
    return {"limit": limit, "games": games, "stakes": sorted(set(stakes))} if games else None
