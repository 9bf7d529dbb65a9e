"""A hand's moves as PHH actions.

PHH has no dead hands. Our own fields say when each one died, and for other readers it also folds when its turn would
have come, or mucks if it was all-in.
"""

from dataclasses import dataclass, field

from rules_engine.hands.cards import UNKNOWN, Cards, all_known, hole_count
from rules_engine.hands.hand import Hand, Move, Phase, Street, Verb
from rules_engine.hands.outcome import Outcome
from rules_engine.hands.posting import dead_at_the_deal
from rules_engine.hands.showdown import showing_order


@dataclass(frozen=True)
class Transcript:
    lines: list[str]
    dead_hands: list[list[int]]
    left_in: list[list[int]] = field(default_factory=list)


def transcribe(hand: Hand, result: Outcome | None) -> Transcript:
    """With no result it is a partial history, which stops where the moves do."""
    scribe = _Scribe(hand, turn=hand.setup.position[hand.setup.last_to_act] + 1)
    for seat in hand.seats:
        scribe.lines.append(f"d dh {scribe.player(seat.number)} {''.join(scribe.hole(seat.number))}")
    if hand.phase is Phase.MISDEAL:
        return Transcript(scribe.lines, [])
    scribe.yet_to_fold = {seat for seat in dead_at_the_deal(hand.setup, hand.rules) if hand.seat(seat).stack}
    for move in hand.moves:
        if move.seat not in hand.gave_up or move.verb not in (Verb.KILL, Verb.MUCK):
            scribe.write(move)
    scribe.deal_to(hand.street)
    if result is None:
        scribe.lines.append("# The rest of the betting was not entered")
    else:
        scribe.end_betting()
    if result and hand.phase is Phase.SHOWDOWN:
        scribe.show_down({share.seat for pot in result.pots for share in pot.shares})
    return Transcript(scribe.lines, scribe.dead_hands, scribe.left_in)


@dataclass
class _Scribe:
    hand: Hand
    turn: int  # the position from which the next player to act is found
    street: Street = Street.PREFLOP
    lines: list[str] = field(default_factory=list)
    dead_hands: list[list[int]] = field(default_factory=list)
    left_in: list[list[int]] = field(default_factory=list)
    yet_to_fold: set[int] = field(default_factory=set)
    matched: set[int] = field(default_factory=set)  # who has acted since the last bet or raise

    def player(self, seat: int) -> str:
        return f"p{self.hand.setup.position[seat] + 1}"

    def hole(self, seat: int) -> Cards:
        return self.hand.seat(seat).cards or (UNKNOWN,) * hole_count(self.hand.setup.game)

    def write(self, move: Move) -> None:
        self.deal_to(move.street)
        position = self.hand.setup.position[move.seat]
        if move.verb is Verb.LEAVE:
            self.left_in.append([len(self.lines), position + 1, move.to])
            return
        if move.verb is Verb.KILL:
            self.dead_hands.append([len(self.lines), position + 1])
            if self.hand.seat(move.seat).stack:
                self.yet_to_fold.add(move.seat)
            return
        self.fold_dead_hands((position - self.turn) % len(self.hand.seats))
        if move.verb in (Verb.BET, Verb.RAISE):
            self.matched.clear()
            self.lines.append(f"{self.player(move.seat)} cbr {move.to}")
        else:
            self.lines.append(f"{self.player(move.seat)} {'f' if move.verb is Verb.FOLD else 'cc'}")
        self.matched.add(move.seat)
        self.turn = position + 1

    def ahead(self, places: int) -> list[int]:
        seats = self.hand.seats
        return [seats[(self.turn + offset) % len(seats)].number for offset in range(places)]

    def fold_dead_hands(self, places: int) -> None:
        for seat in self.ahead(places):
            if seat in self.yet_to_fold and seat not in self.matched:
                self.fold(seat)

    def fold(self, seat: int) -> None:
        self.yet_to_fold.remove(seat)
        self.lines.append(f"{self.player(seat)} f # dead hand")

    def deal_to(self, street: Street) -> None:
        board = self.hand.board + (UNKNOWN,) * 5
        while self.street < street:
            self.fold_dead_hands(len(self.hand.seats))
            dealt, self.street = self.street.board_size, Street(self.street + 1)
            self.lines.append(f"d db {''.join(board[dealt : self.street.board_size])}")
            self.turn = 0
            self.matched.clear()

    def end_betting(self) -> None:
        """The last player with chips has to act before a dead hand behind them can fold."""
        with_chips = [seat.number for seat in self.hand.live if seat.stack]
        alone = len(with_chips) == 1 and not any(self.hand.seat(seat).stack for seat in self.hand.gave_up)
        for seat in self.ahead(len(self.hand.seats)):
            if seat in self.matched:
                continue
            if seat in self.yet_to_fold:
                self.fold(seat)
            elif alone and seat in with_chips and self.yet_to_fold - self.matched:
                self.lines.append(f"{self.player(seat)} cc")

    def show_down(self, winners: set[int]) -> None:
        hand = self.hand
        dead_all_in = [s.number for s in hand.seats if not s.live and not s.stack and s.number not in hand.gave_up]
        order = showing_order(hand)
        # Mucking the losers lets other readers find a winner who was only named.
        shown = [seat for seat in order if seat in winners or (all_known(self.hole(seat)) and not hand.named)]
        order = [*dead_all_in, *sorted(self.yet_to_fold), *hand.gave_up, *order]
        self.yet_to_fold.clear()
        if shown != order:
            self.deal_to(Street.RIVER)  # pokerkit cannot deal on after a muck
        for seat in order:
            self.lines.append(f"{self.player(seat)} sm" + (f" {''.join(self.hole(seat))}" if seat in shown else ""))
        self.deal_to(Street.RIVER)
