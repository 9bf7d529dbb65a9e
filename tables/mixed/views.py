"""The dealer's or the floor's word on which game a table is playing."""

from tables.dealer.views.dealer import table_tap
from tables.mixed import inputs, services
from tables.models import EventTable
from tournaments.core.change import EventChange


@table_tap
def set_game(change: EventChange, table: EventTable, sent: inputs.GameAndHands) -> str:
    return services.correct(change, table, sent.game, sent.left)
