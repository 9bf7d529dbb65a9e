"""The fewest taps that enter a hand. A number is a seat, and text is a key."""

from rules_engine.hands.hand import Street, Verb
from rules_engine.hands.outcome import outcome
from rules_engine.hands.play import play

DIGITS = tuple("0123456789")


def action_by_action(hand, endings):
    """Every bet, raise and call. Folds and checks follow from who acts next."""
    taps, street = [], Street.PREFLOP
    for move in hand.moves:
        if move.verb not in (Verb.CALL, Verb.BET, Verb.RAISE):
            continue
        if move.street > street:
            taps += ["street"] * (move.street - street + (not taps))  # before any bet, the key first deals
            street = move.street
        if move.verb is not Verb.CALL:
            taps += ["all-in"] if move.all_in else amount(move.to, endings)
        taps.append(move.seat)
    if _all_fold_to_a_bet(hand):
        return [*taps, "all-fold"]
    best, *others = _winners(outcome(hand).pots, even_if_alone=_open_folders(hand))
    # Once the best hand is named, further winners are a side pot's.
    return [*taps, *(tap for seats in (best, *others) for tap in _won("won", seats))] if best else [*taps, "all-fold"]


def straight_to_the_result(hand, endings):
    """What each loser lost beyond their blind, and who won."""
    result, dealt = outcome(hand), play(hand.setup, [], hand.rules)
    pots = list(result.pots)
    while len(pots) > 1 and _only_goes_back(pots, hand, dealt):
        pots.pop()
    best, *others = _winners(pots, even_if_alone=True)
    winners = {*best, *(seat for seats in others for seat in seats)}
    most = max((hand.seat(seat).staked for seat in winners), default=0)
    taps = []
    for seat in hand.seats:
        matched = seat.staked - result.uncalled.get(seat.number, 0)
        back = seat.staked - min(matched, most)
        if seat.number not in winners and seat.put_in - back > dealt.seat(seat.number).put_in:
            is_every_chip = not seat.stack and matched <= most
            taps += [*([] if is_every_chip else amount(seat.put_in - back, endings)), "lost", seat.number]
    is_a_walk = winners <= {hand.setup.big_blind_seat} and all(seat.stack for seat in dealt.seats)
    if not best or (is_a_walk and not taps and hand.setup.small_blind < hand.setup.big_blind):
        return ["all-fold"]
    return [*taps, *(tap for seats in others for tap in _won("side-pot", seats)), *_won("won", best)]


def amount(chips, endings):
    text, keys = str(chips), (*endings, *DIGITS)
    shortest = {0: []}  # by how much of the text they type
    for end in range(1, len(text) + 1):
        shortest[end] = min(([*shortest[end - len(key)], key] for key in keys if text[:end].endswith(key)), key=len)
    return shortest[len(text)]


def _all_fold_to_a_bet(hand):
    folds = [move for move in hand.moves if move.verb is Verb.FOLD]
    return len(folds) == len(hand.seats) - 1 and not _open_folders(hand)


def _open_folders(hand):
    """Whether somebody folded for nothing and no bet came after, so that the tablet takes them to have checked."""
    dealt = play(hand.setup, [], hand.rules)
    street, bets, price, found = Street.PREFLOP, {seat.number: seat.bet for seat in dealt.seats}, dealt.price.bet, False
    for move in hand.moves:
        if move.street > street:
            street, bets, price = move.street, {}, 0
        if move.verb in (Verb.BET, Verb.RAISE):
            price, found = move.to, False
        found |= move.verb is Verb.FOLD and bets.get(move.seat, 0) >= price
    return found


def _only_goes_back(pots, hand, dealt):
    """Whether the last pot's players only got their own chips back, with none of their blinds in it."""
    last, below = pots[-1], set(pots[-2].pot.claimants) - set(pots[-1].pot.claimants)
    floor = max((hand.seat(seat).staked for seat in below), default=0)
    return set(last.pot.payers) == set(_seats(last)) and all(dealt.seat(seat).staked <= floor for seat in _seats(last))


def _seats(result):
    return tuple(share.seat for share in result.shares)


def _winners(pots, *, even_if_alone):
    """The main pot's, and then those of each side pot that nobody named before them could win."""
    named = [_seats(pots[0]) if pots else ()]
    for result in pots[1:]:
        is_open = not any(seat in result.pot.claimants for seats in named for seat in seats)
        if is_open and (even_if_alone or len(result.pot.claimants) > 1):
            named.append(_seats(result))
    return named


def _won(key, seats):
    if len(seats) == 1:
        return [key, *seats]
    return [*[key] * (key != "won"), "split", *seats, "split"]
