"""The rulebook's section on how a hand is played."""

from typing import Annotated, Literal

from pydantic import Field

from rules_engine.games import Game, Limit
from rules_engine.rules.setting import Says, Section

_REDEAL = (
    ", or if cards go to the wrong seats or in the wrong number. All chips go back, and the hand is dealt again with "
    "the same button, blinds and level."
)


class Betting(Section):
    title = "Betting and the showdown"
    fixed = {
        "blinds": "There is always a big blind, and nobody may straddle.",
        "antes": "A big-blind ante is taken after the blind, and any all-in player can win the whole of it. An ante "
        "from each player is taken before the blinds, and a player who is all-in on it wins only as much as they "
        "matched.",
        "in_turn": "Players act one at a time, clockwise: from the left of the big blind before the flop, and from "
        "the left of the button after it.",
        "check_or_call": "You may check only when you owe nothing. Otherwise you fold, call or raise.",
        "table_stakes": "You can bet only the chips that you have on the table. When an all-in is counted, the count "
        "stands.",
        "least_bet": "The least bet is the big blind. You may go all-in for less than a full bet or raise, and doing "
        "so does not change how much the next raise must add.",
        "reopening": "Once you have acted, even by checking, you may raise only if the bet has since gone up by a "
        "full bet or raise. Several short all-ins can add up to one. Posting a blind is not acting.",
        "nobody_to_raise": "You may not raise when no opponent has the chips to put in more than the present bet.",
        "betting_over": "Betting ends when only one player has chips left and has matched every opponent.",
        "pot_limit": "In pot-limit you may call and then raise by as much as the pot holds. Before the flop both "
        "blinds count in full, even if short or not posted, and antes do not count.",
        "fixed_limit": "In fixed-limit, bets and raises are the small bet before and on the flop, and the big bet on "
        "the turn and river. An all-in of half a bet or more counts as a whole one and re-opens the betting. A "
        "smaller one may be called, or completed to a whole bet.",
        "spread_limit": "In spread-limit, no bet or raise may add more than the top of the spread.",
        "words_bind": "What you say in turn is binding. An amount that is too small or too large becomes the nearest "
        "legal one.",
        "string_bet": "A raise with no clear amount is the least raise, and so is a string bet that begins as a raise.",
        "first_motion": "Chips put out in silence in several motions are judged by the first. A call followed by "
        "more chips is a call.",
        "call_and_raise": 'Your first word counts, so "call, and raise" is a call, or a check if there is no bet.',
        "one_chip": "One large chip put out in silence is a call if there is a bet to you, and otherwise a bet of "
        "the whole chip.",
        "several_chips": "Several chips put out in silence are a call if, without one of the smallest, they would "
        "not cover the call.",
        "dead_hand": "A dead hand cannot win.",
        "penalised": "A player who is serving a penalty is dealt in and posts blinds and antes, but the hand is dead "
        "at once, even in the big blind.",
        "substantial_action": "It is too late for a misdeal after any three actions, or after two if either put "
        "chips in the pot.",
        "exposed_card": "An exposed hole card that does not make a misdeal is replaced, and is used as the burn card.",
        "early_board": "A board card dealt too soon is shuffled back into the deck. When the betting is finished it "
        "is dealt again, with no new burn card.",
        "one_deck": "The game is dealt from one deck of 52 cards, so no card can be in two places.",
        "board": "The board is three cards on the flop, a fourth on the turn and a fifth on the river, each dealt "
        "once the betting before it is finished.",
        "best_hand": "In Hold'em you have two hole cards and play any five of the seven. In Omaha you have four, "
        "and play exactly two of them with three from the board.",
        "low_hand": "In Omaha Hi-Lo the best low takes half the pot. A low is five different ranks, none above "
        "eight, with the ace low; straights and flushes do not count against it. With no low, the high hand takes "
        "everything.",
        "turned_up": "When a player is all-in and the betting is over, every hand still in is turned face up.",
        "mucked": "A mucked hand wins nothing. The last hand left in a pot wins it without being shown.",
        "side_pots": "A live hand's bet that nobody calls goes back. An all-in player can win from each opponent only "
        "what they put in themselves; the rest makes a side pot, and each pot is awarded on its own.",
        "odd_chips": "A pot is split as evenly as the smallest chip in play allows. An odd chip goes to the high "
        "hand before the low, and among tied hands one each, starting from the left of the button.",
    }

    raise_size_lasts: Annotated[
        Literal["street", "hand"],
        Says(
            {
                "street": "A raise must add at least as much as the largest bet or raise in that round of betting.",
                "hand": "A raise must add at least as much as the largest bet or raise so far in the hand, in any "
                "round of betting.",
            }
        ),
    ] = "street"
    raise_cap: Annotated[
        int,
        Field(ge=1, le=20),
        Says(
            "In fixed-limit and spread-limit, a round of betting is capped at one bet and {} raises. Before the "
            "flop, the big blind is the bet.",
            one="In fixed-limit and spread-limit, a round of betting is capped at one bet and one raise. Before the "
            "flop, the big blind is the bet.",
        ),
    ] = 4
    cap_lifts_heads_up: Annotated[
        bool,
        Says(
            {
                True: "The cap on raises is lifted only when two players are left in the event.",
                False: "The cap on raises is never lifted, even with two players left.",
            }
        ),
    ] = True
    clock_seconds: Annotated[
        int,
        Field(ge=5, le=300),
        Says(
            "When the clock is called on you, you have {} seconds. After that your hand is dead if there is a bet "
            "to you, and checked if there is not."
        ),
    ] = 30
    short_blind: Annotated[
        Literal["all_in", "forfeit"],
        Says(
            {
                "all_in": "A player who cannot cover a blind is all-in for what they have, and everyone else still "
                "owes the whole big blind.",
                "forfeit": "A player who cannot cover the blind that is due is out, and their chips leave play. The "
                "big blind is tested first and passes to the next player; a forfeited small blind is not posted.",
            }
        ),
    ] = "all_in"
    absent_hand_dies: Annotated[
        Literal["at_deal", "in_turn"],
        Says(
            {
                "at_deal": "The hand of a player who is away is dead once the last card is dealt. If everyone is "
                "away, the pot goes to the last to act who is not serving a penalty.",
                "in_turn": "The hand of a player who is away is dead if they are not back when their turn or the "
                "showdown comes.",
            }
        ),
    ] = "at_deal"
    spoken_amount: Annotated[
        Literal["total", "increment"],
        Says(
            {
                "total": 'A spoken amount is your total for the round: "raise 1,700" makes it 1,700 to call.',
                "increment": 'A spoken raise goes on top of the bet, unless you say "raise to": facing 400, '
                '"raise 1,700" makes it 2,100 to call.',
            }
        ),
    ] = "total"
    two_motions: Annotated[
        bool,
        Says(
            {
                False: 'After saying "raise" with no amount, put all the chips out in one motion.',
                True: 'After saying "raise" with no amount, you may put out the call, and then the raise in one more '
                "motion.",
            }
        ),
    ] = False
    pot_names_a_bet: Annotated[
        bool,
        Says(
            {
                True: "You may bet the pot, or a part of it, and the dealer works out how much that is.",
                False: 'Except in pot-limit, "pot" is not a bet. You must name an amount.',
            }
        ),
    ] = True
    silent_chips: Annotated[
        Literal["by_size", "call"],
        Says(
            {
                "by_size": "Chips put out in silence that fall short of a full raise are a call, unless they go at "
                "least halfway from the call to a full raise. Then they are the least raise.",
                "call": "A raise must be announced first. Chips put out in silence when there is a bet are a call, "
                "however many they are.",
            }
        ),
    ] = "by_size"
    out_of_turn: Annotated[
        Literal["unless_raised", "even_folds_unless_raised", "always"],
        Says(
            {
                "unless_raised": "An action out of turn stands when your turn comes, unless somebody has bet or "
                "raised in between. A fold out of turn always stands.",
                "even_folds_unless_raised": "An action out of turn stands when your turn comes, unless somebody has "
                "bet or raised in between. Then you may change it, even if it was a fold.",
                "always": "An action out of turn always stands, unless the dealer caused it, and its chips stay in "
                "the pot. If the bet has passed it by your turn, you may only make up the call or fold.",
            }
        ),
    ] = "unless_raised"
    dead_hand_gets_back: Annotated[
        Literal["bet_or_raise", "raise", "nothing"],
        Says(
            {
                "bet_or_raise": "A dead hand's chips stay in the pot, except for a bet or raise that nobody "
                "had called.",
                "raise": "A dead hand gets back a raise that nobody had called, but never a call or an opening bet.",
                "nothing": "All of a dead hand's chips stay in the pot, even those that nobody had called.",
            }
        ),
    ] = "bet_or_raise"
    misdeal: Annotated[
        Literal["first_two_cards", "first_round", "two_exposed"],
        Says(
            {
                "first_two_cards": "It is a misdeal if either of the first two cards is exposed, if any two hole "
                "cards are exposed" + _REDEAL,
                "first_round": "It is a misdeal if any player's first card is exposed, if any two hole cards are "
                "exposed" + _REDEAL,
                "two_exposed": "It is a misdeal if two or more hole cards are exposed" + _REDEAL,
            }
        ),
    ] = "first_two_cards"
    showing_order: Annotated[
        Literal["river", "any_street"],
        Says(
            {
                "river": "At a showdown with nobody all-in, whoever last bet or raised on the river shows first. If "
                "nobody did, the first player to the left of the button does.",
                "any_street": "At a showdown with nobody all-in, whoever last bet or raised in any round shows first. "
                "If nobody did, hands are shown from the small blind.",
            }
        ),
    ] = "river"
    all_ins_must_show: Annotated[
        bool,
        Says(
            {
                False: "A beaten hand may be mucked, even after an all-in.",
                True: "Once a player is all-in and the betting is over, no hand may be mucked.",
            },
            silent_when_off=True,
        ),
    ] = False
    declare_playing_the_board: Annotated[
        bool,
        Says(
            {
                False: "Playing the board need not be declared.",
                True: "To play the board in Hold'em, say so before you let go of your cards. Otherwise you give up "
                "the pot.",
            },
            silent_when_off=True,
        ),
    ] = False
    pot_forfeit: Annotated[
        bool,
        Says(
            {
                False: "No penalty takes a pot from its winner.",
                True: "As a penalty, a winner may forfeit the pot. It goes to nobody, and its chips leave play.",
            }
        ),
    ] = False

    def not_in_play(self, game: Game | None, limit: Limit | None) -> set[str]:
        """The sentences that are about other games or limits."""
        applies = {
            "pot_limit": limit is Limit.POT_LIMIT,
            "fixed_limit": limit is Limit.FIXED_LIMIT,
            "spread_limit": limit is Limit.SPREAD_LIMIT,
            "low_hand": game is Game.OMAHA_HI_LO,
            "declare_playing_the_board": game is Game.HOLDEM,
        } | dict.fromkeys(("raise_cap", "cap_lifts_heads_up"), limit in (Limit.FIXED_LIMIT, Limit.SPREAD_LIMIT))
        return {self.cite(name) for name, in_play in applies.items() if not in_play}
