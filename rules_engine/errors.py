"""The one way to say no."""

from enum import StrEnum, auto


class Code(StrEnum):
    """Why, for a program, which must not have to read sentences. The names are published, so they never change.

    The API's reference gives the comment beside each as its meaning.
    """

    REFUSED = auto()  # for any cause that has no name of its own
    KEY_REUSED = auto()  # the key has been used for a different request
    TRY_AGAIN = auto()  # somebody else changed the same thing at that moment, so send it again with a new key
    EVENT_OVER = auto()  # the event is finished, cancelled, or bagged for the day
    STALE = auto()  # what the request says that it saw has changed
    ALREADY_SO = auto()  # the clock, entry, the draw or a line of the log is already as was asked
    NOT_DRAWN = auto()  # seats have to be drawn first
    NOT_STARTED = auto()  # the clock has to be started first
    TOO_FEW_PLAYERS = auto()  # there are too few players to draw, or to start
    PLAYERS_LEFT = auto()  # too many are still in for the event to finish
    HAND_FOR_HAND = auto()  # it has to wait for the other tables, or for the end of hand for hand
    IN_A_HAND = auto()  # a tracked hand has the player's chips
    ALREADY_OUT = auto()  # the player's bust has been recorded
    NOT_SEATED = auto()  # the player has no seat
    SEAT_TAKEN = auto()  # the seat is taken, or blocked
    NO_SUGGESTION = auto()  # there is no move to accept or dismiss
    NEEDS_BUTTON = auto()  # a table's button has to be set first
    NEEDS_SEATS = auto()  # the floor has to say where the players go
    NEEDS_STACK = auto()  # a player's stack has to be given
    NEEDS_REASON = auto()  # the log needs a reason
    NEEDS_APPROVAL = auto()  # the format is locked, so a change needs the reference of its approval
    TERMS_FIXED = auto()  # players have paid, have chips or have begun on those terms
    CANNOT_UNDO = auto()  # that cannot be undone, or not on this day
    FLOOR_ONLY = auto()  # the desk may not undo that
    LATER_DEPENDS = auto()  # something later in the log stands in the way of the undo
    ENTRY_NOT_OPEN = auto()  # sign-up opens later
    ENTRY_CLOSED = auto()  # it is too late to enter, or to be seated
    FULL = auto()  # the event is full, and its waitlist has closed
    ALREADY_ENTERED = auto()  # the player holds a place, or waits for one
    NO_REENTRY = auto()  # the player has played, and may not enter again
    IN_ANOTHER_FLIGHT = auto()  # their entry or bag on another day stands in the way
    BARRED = auto()  # the player has a ban
    NOT_ELIGIBLE = auto()  # the player is an employee, or is not invited
    DOOR_CHECK = auto()  # somebody has to vouch for the player's age, membership or identity
    NO_SUCH_PLAYER = auto()  # the player is unknown, or has been erased
    BAD_EMAIL = auto()  # that is not an email address
    ENTRY_NOT_LIVE = auto()  # the entry is out, or cancelled
    ALREADY_CHECKED_IN = auto()  # the player is checked in, and the desk has nothing left to do
    ALREADY_PAID = auto()  # the entry's own price has been paid
    NOTHING_DUE = auto()  # there is nothing to take, give back or pay out now
    METHOD_NOT_TAKEN = auto()  # the house does not take or pay money in that way
    BAD_TICKET = auto()  # the ticket is unknown, used, void, somebody else's, or for another event
    NO_REFUND = auto()  # the house keeps the money
    NOT_ON_SALE = auto()  # that rebuy or add-on is not on sale now
    OVER_THE_LIMIT = auto()  # too many rebuys or add-ons, or too many chips for one
    PRIZES_CAN_CHANGE = auto()  # the prizes can still change, so none is paid out yet


class Refusal(Exception):
    """A request that was not carried out. `message` is for the person who made it; `rule` is the house rule, if any."""

    def __init__(self, message: str, rule: str = "", *, code: Code = Code.REFUSED) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.code = code
