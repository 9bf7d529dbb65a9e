"""The open cash games, as a card room's board shows them."""

from tables.api.answers.base import Shape
from tables.cash.selectors import lists
from tables.displays.selectors import programme
from tables.live.store import Reader
from tournaments.money.cents import cents_per_unit


class CashList(Shape):
    """Money is in cents of the `currency`."""

    code: str
    name: str
    game: str
    currency: str
    stake_low: int
    """This and the next are the two bets in fixed-limit, the spread in spread-limit, and otherwise the blinds."""
    stake_high: int
    least_buy_in: int
    most_buy_in: int
    tables: tuple[int, ...]
    """Their numbers. With none, it is only taking names."""
    playing: int
    open_seats: int
    """To which nobody has been called."""
    called: tuple[str, ...]
    """The names of those who have been called to a seat, and have yet to come."""
    waiting: tuple[str, ...]
    """The names on the list, the next first."""


def project(read: Reader, venue_id: int) -> tuple[CashList, ...]:
    return tuple(_of(read(lists.game, one.pk)) for one in read(programme.cash_games, venue_id))


def _of(game: lists.Game) -> CashList:
    per_chip, (least, most) = cents_per_unit(game.house.currency), game.buy_in
    return CashList(
        code=game.code,
        name=game.name,
        game=game.game_name,
        currency=game.house.currency,
        stake_low=game.stake.low * per_chip,
        stake_high=game.stake.high * per_chip,
        least_buy_in=least * per_chip,
        most_buy_in=most * per_chip,
        tables=game.tables,
        playing=game.playing,
        open_seats=game.open_seats,
        called=game.called,
        waiting=game.waiting,
    )
