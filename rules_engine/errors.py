"""The one way to say no."""

from enum import StrEnum
from typing import Self


class Code(StrEnum):
    """Why, for a program, which must not have to read sentences. The names are published, so they never change."""

    meaning: str  # for the API's reference

    def __new__(cls, value: str, meaning: str) -> Self:
        code = str.__new__(cls, value)
        code._value_, code.meaning = value, meaning
        return code

    REFUSED = "refused", "Any cause that has no name of its own."
    BAD_VALUE = "bad_value", "A field's value cannot be used at this venue, and the message starts with its name."
    KEY_REUSED = "key_reused", "The key has been used for a different request."
    CONFLICTING_FIELDS = "conflicting_fields", "The request has two fields of which it may have only one."
    TRY_AGAIN = "try_again", "Somebody else changed the same thing at that moment, so send it again with a new key."
    EVENT_OVER = "event_over", "The event is finished, cancelled, or bagged for the day."
    STALE = "stale", "What the request says that it saw has changed."
    ALREADY_SO = "already_so", "The clock, entry, the draw or a line of the log is already as was asked."
    NOT_DRAWN = "not_drawn", "Seats have to be drawn first."
    NOT_STARTED = "not_started", "The clock has to be started first."
    TOO_FEW_PLAYERS = "too_few_players", "There are too few players to draw, or to start."
    PLAYERS_LEFT = "players_left", "Too many are still in for the event to finish."
    TIME_NOT_UP = "time_not_up", "The event has not reached a time limit, so chip counts do not end it."
    IS_A_FLIGHT = "is_a_flight", "A flight has no finish, and ends when its players bag."
    AWAITS_BAGS = "awaits_bags", "A later day has to be opened from the bags of the day before."
    TABLE_NOT_IN_PLAY = "table_not_in_play", "The table is a spare, or has been broken."
    TABLE_HALTED = "table_halted", "The table may not deal now, as when it waits for a move."
    NO_ROOM = "no_room", "There are too few free seats, or another event has the table."
    HAND_FOR_HAND = "hand_for_hand", "It has to wait for the other tables, or for the end of hand for hand."
    IN_A_HAND = "in_a_hand", "A tracked hand has the player's chips."
    CHIPS_LEFT = "chips_left", "A tablet still shows the player with chips, which a bust would take out of play."
    STACK_TRACKED = "stack_tracked", "A tablet tracks the stack, so it is corrected and not counted."
    TOO_MANY_CHIPS = "too_many_chips", "A count is more than all the chips in play."
    NOT_OUT = "not_out", "The player is not out."
    ALREADY_OUT = "already_out", "The player's bust has been recorded."
    NOT_SEATED = "not_seated", "The player has no seat."
    SEAT_TAKEN = "seat_taken", "The seat is taken, or blocked."
    NO_SUGGESTION = "no_suggestion", "There is no move to accept or dismiss."
    NEEDS_BUTTON = "needs_button", "A table's button has to be set first."
    NEEDS_SEATS = "needs_seats", "The floor has to say where the players go."
    NEEDS_STACK = "needs_stack", "A player's stack has to be given."
    NEEDS_REASON = "needs_reason", "The log needs a reason."
    NEEDS_APPROVAL = "needs_approval", "The format is locked, so a change needs the reference of its approval."
    TERMS_FIXED = "terms_fixed", "Players have paid, have chips or have begun on those terms."
    CANNOT_UNDO = "cannot_undo", "That cannot be undone, or not on this day."
    FLOOR_ONLY = "floor_only", "The desk may not undo that."
    LATER_DEPENDS = "later_depends", "Something later in the log stands in the way of the undo."
    ENTRY_NOT_OPEN = "entry_not_open", "Sign-up opens later."
    ENTRY_CLOSED = "entry_closed", "It is too late to enter, or to be seated."
    FULL = "full", "The event is full, and its waitlist has closed."
    ALREADY_ENTERED = "already_entered", "The player holds a place, or waits for one."
    NO_REENTRY = "no_reentry", "The player has played, and may not enter again."
    IN_ANOTHER_FLIGHT = "in_another_flight", "Their entry or bag on another day stands in the way."
    BARRED = "barred", "The player has a ban."
    BARRED_NAMESAKE = "barred_namesake", "A barred player has that name, so somebody has to check who this is."
    NOT_ELIGIBLE = "not_eligible", "The player is an employee, or is not invited."
    DOOR_CHECK = "door_check", "Somebody has to vouch for the player's age, membership or identity."
    NO_SUCH_PLAYER = "no_such_player", "The player is unknown, or has been erased."
    BAD_NAME = "bad_name", "The name is missing, too long, or has nothing that can be seen."
    BAD_EMAIL = "bad_email", "That is not an email address."
    ENTRY_NOT_LIVE = "entry_not_live", "The entry is out, or cancelled."
    HAS_CHIPS = "has_chips", "The entry has a cash game's seat or played an earlier day, so it stands."
    ALREADY_CHECKED_IN = "already_checked_in", "The player is checked in, and the desk has nothing left to do."
    ALREADY_PAID = "already_paid", "The entry's own price has been paid."
    NOTHING_DUE = "nothing_due", "There is nothing to take, give back or pay out now."
    METHOD_NOT_TAKEN = "method_not_taken", "The house does not take or pay money in that way."
    BAD_TICKET = "bad_ticket", "The ticket is unknown, used, void, somebody else's, or for another event."
    NO_REFUND = "no_refund", "The house keeps the money."
    NOT_ON_SALE = "not_on_sale", "That rebuy or add-on is not on sale now."
    OVER_THE_LIMIT = "over_the_limit", "Too many rebuys or add-ons, or too many chips for one."
    STACK_UNKNOWN = "stack_unknown", "Somebody has to check that the stack is small enough to buy more."
    PRIZES_CAN_CHANGE = "prizes_can_change", "The prizes can still change, so none is paid out yet."


class Refusal(Exception):
    """A request that was not carried out. `message` is for the person who made it; `rule` is the house rule, if any."""

    def __init__(self, message: str, rule: str = "", *, code: Code = Code.REFUSED) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.code = code
