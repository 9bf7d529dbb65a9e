"""Taking a rotation up again on a later day."""

from tables.models.table_games import TableGames
from tournaments.core.change import EventChange
from tournaments.days.selectors import carried, days


def resume(change: EventChange) -> None:
    """Seats are drawn anew, so every table starts alike: where most tables stood, on the day whose clock goes on."""
    event = change.event
    if (rotation := event.structure.rotation) is None:
        return
    stopped = carried.first_to_stop(days.feeding(event))
    tables = stopped.tables.filter(number__in=days.bags(stopped).values("table")).order_by("number")
    places = [rotation.coming(table.games.place, players=0) for table in tables]
    event.tables.update(
        games_data=TableGames(place=rotation.shared(places)).model_dump(mode="json", exclude_defaults=True)
    )
