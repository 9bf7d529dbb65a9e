from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        from tables.services import league_suspensions
        from tournaments.services import league_door

        league_door.suspension_began.connect(league_suspensions.pass_on_places)
