"""A rulebook from a save, finished or not."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind, Game, Limit
from rules_engine.rules.rulebook import Preset, offered_names, preset
from rules_engine.rules.rulebook_faults import in_plain_words
from rules_engine.structure.blinds import MAX_STAGES, Break, Level
from tournaments.core.names import visible
from tournaments.imports.grid import quoted
from tournaments.saves import parts
from tournaments.saves.payouts import percentages
from tournaments.saves.prices import money, other_prices, usual_price
from tournaments.saves.save import Save
from tournaments.saves.stages import stages

Terms = dict[str, Any]  # some of an `EventTemplate`
_LIMITS: dict[Decimal | None, Limit] = {Decimal(0): Limit.FIXED_LIMIT, Decimal(1): Limit.POT_LIMIT}
_NO_LIMIT_FROM = 999  # a save says "as many as you like" with 9999, or with 0


@dataclass(frozen=True)
class Carried:
    preset: Preset
    notes: list[str]  # what was left out, changed or guessed


def read(save: Save) -> Carried:
    base, notes = preset(offered_names()[0]), list[str]()
    terms = base.event.model_dump()
    for part in (_blinds, _game, _entry, _offers, _prizes):
        terms |= part(save, notes)
    terms["capacity"] = min(max(base.event.capacity, len(save.players.players)), 10_000)
    notes.append(
        "Tables, points, screen layouts, sounds and the text of your rules are not carried over. "
        f"Seating and all other rules are those of the preset {quoted(base.title)}."
    )
    title = visible(save.about.title[:200])[:80].strip() or "From a save"
    about = {"title": title, "summary": "Started from a save of The Tournament Director."}
    try:
        return Carried(Preset.model_validate(about | {"rulebook": base.rulebook, "event": terms}), notes)
    except ValidationError as error:
        raise Refusal(f"The save does not make a rulebook: {in_plain_words(error)}") from None


def _blinds(save: Save, notes: list[str]) -> Terms:
    played = stages(save, notes, skips_mistyped=True)
    while isinstance(played[-1], Break):
        played.pop()
    anted = [stage for stage in played if isinstance(stage, Level) and stage.ante]
    kind = AnteKind.BIG_BLIND if all(2 * level.ante >= level.big_blind for level in anted) else AnteKind.PER_PLAYER
    if anted:
        notes.append(f"A save does not say who pays the ante. From its size, it was taken as: {kind.label.lower()}.")
    return {"structure": {"stages": played}, "ante_kind": kind}


def _game(save: Save, notes: list[str]) -> Terms:
    levels = [level for level in save.levels if not level.is_break]
    first, name = levels[0], levels[0].game_name.casefold()
    split = any(word in name for word in ("-lo", "/lo", " lo", "hilo", "8"))
    game = Game.HOLDEM if "omaha" not in name else Game.OMAHA_HI_LO if split else Game.OMAHA
    if game is Game.HOLDEM and name and "hold" not in name:
        notes.append(f"Floorcall does not deal {quoted(visible(first.game_name[:200]))}, so the game is Hold'em.")
    if len({(level.game_name, level.game_type) for level in levels}) > 1:
        notes.append("The game changes between levels. Each has the first level's, until you name its own in Blinds.")
    if any(any(level.limits) for level in levels):
        notes.append("The levels' betting limits are left out. In a limit game they follow from the big blind.")
    return {"game": game, "limit": _LIMITS.get(first.game_type, Limit.NO_LIMIT)}


def _entry(save: Save, notes: list[str]) -> Terms:
    prices = save.financials
    bought = [player.buyins[0] for player in save.players.players.values() if player.buyins]
    terms: Terms = {"reentries": 0}
    if closes := _level(prices.buyins.last_round) or prices.rebuys.allow * _level(prices.rebuys.last_round):
        terms["entry_levels"] = closes
    if not _level(prices.buyins.last_round):
        notes.append("The save has no last level for late entry. Check when entry closes.")
    if (price := usual_price(prices.buyins, bought)) is None:
        notes.append("The save has no price for a buy-in, so the price and the stack are the preset's.")
        return terms
    if others := other_prices(prices.buyins, price):
        notes.append(f"A rulebook has one price for a buy-in. Left out: {others} more that the save lists.")
    if any(prices.fixed_rake.real) or any(prices.fixed_rake.percent):
        notes.append("The rake on the whole pool is left out. Only the rake on each payment is kept, as the fee.")
    if price.chips:
        terms["starting_stack"] = price.chips
    else:
        notes.append("The save gives no chips for a buy-in, so the stack is the preset's.")
    bounty = price.bounty if bought or prices.use_bounties else 0
    if bounty and save.scoring.restricted_bounty:
        notes.append("A bounty is part of the price here, so nobody plays without one.")
    return terms | {"buy_in": price.pool, "fee": price.fee, "bounty": bounty}


def _offers(save: Save, notes: list[str]) -> Terms:
    players, prices = save.players.players.values(), save.financials
    rebuys = [bought for player in players for bought in player.buyins[1:]]
    add_ons = [bought for player in players for bought in player.add_ons]
    return {
        "offers": {
            "rebuy": _offer("a rebuy", prices.rebuys, rebuys, notes),
            "add_on": _offer("an add-on", prices.add_ons, add_ons, notes),
        }
    }


def _offer(what: str, offered: parts.Prices, bought: list[parts.Purchase], notes: list[str]) -> Terms:
    if not (offered.allow or bought) or (price := usual_price(offered, bought)) is None:
        return {}
    if not price.chips:
        notes.append(f"The save gives no chips for {what}, so none is offered.")
        return {}
    if others := other_prices(offered, price):
        notes.append(f"A rulebook has one price for {what}. Left out: {others} more that the save lists.")
    if price.bounty and bought:
        notes.append(f"The new bounty that came with {what} is left out.")
    if total := _most(offered.max_total):
        notes.append(f"The limit on {what} for the whole field, {total} in all, is left out.")
    limits = {"limit": _most(offered.max_per_player), "last_level": _level(offered.last_round)}
    return {"chips": price.chips, "pool": price.pool, "fee": price.fee, **limits}


def _prizes(save: Save, notes: list[str]) -> Terms:
    prices = save.financials
    terms: Terms = {
        "prize_plan": {"guarantee": money(prices.guaranteed_pot), "added": money(prices.house_contribution)}
    }
    if save.prizes.round_prizes and (unit := money(save.prizes.round_to_nearest)):
        terms["prize_unit"] = unit
    if shares := percentages(save, notes):
        notes.append("A save has prizes for one size of field. For other sizes, add rows under Payouts.")
        return terms | {"payouts": {"bands": [{"min_entries": max(len(shares), 2), "percent": shares}]}}
    notes.append("The save has no prizes for places, so the payouts are the preset's.")
    return terms


def _level(number: Decimal) -> int:
    return min(max(int(number), 0), MAX_STAGES)


def _most(number: Decimal) -> int:
    return int(number) if 0 < number < _NO_LIMIT_FROM else 0
