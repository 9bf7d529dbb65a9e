"""Setting up a venue and its events."""

from django.urls import include, path

from tables.dealer.views import tablets
from tables.desk.views import players
from tables.setup.views import again, days, event_rules, prize_setup, setup, venue

_event = [
    path("", setup.details, name="details"),
    path("blinds/", setup.blinds, name="blinds"),
    path("payouts/", setup.payouts, name="payouts"),
    path("tables/", setup.event_tables, name="event-tables"),
    path("prizes/", prize_setup.prize_plan, name="prize-plan"),
    path("rebuys/", prize_setup.offers, name="offers"),
    path("blinds/design/", prize_setup.design, name="design"),
    path("blinds/import/", prize_setup.import_blinds, name="import-blinds"),
    path("payouts/import/", prize_setup.import_payouts, name="import-payouts"),
    path("players/import/", prize_setup.import_entries, name="import-entries"),
    path("rules/", event_rules.rules, name="event-rules"),
    path("rules/toml/", event_rules.export, name="event-rules-file"),
    path("rules/keep/", event_rules.keep, name="keep-rulebook"),
    path("repeat/", event_rules.repeat, name="repeat"),
    path("later-nights/", event_rules.same_later, name="later-nights"),
    path("again/", again.play_again, name="play-again"),
    path("codes/", setup.codes, name="codes"),
    path("cancel/", setup.cancel_event, name="cancel-event"),
    path("days/", days.days, name="days"),
    path("days/add/", days.add_day, name="add-day"),
    path("days/this/", days.edit_day, name="edit-day"),
    path("days/this/cancel/", days.cancel_day, name="cancel-day"),
    path("days/cancel/", days.cancel_tournament, name="cancel-tournament"),
]

_venue = [
    path("", venue.venue, name="venue"),
    path("new-event/", venue.new_event, name="new-event"),
    path("new-tournament/", days.new_tournament, name="new-tournament"),
    path("new-event/names/", again.read_names, name="read-names"),
    path("players/<int:player_id>/ban/", players.ban, name="ban"),
    path("players/<int:player_id>/merge/", players.merge, name="merge-player"),
    path("tablets/", tablets.tablet_list, name="tablets"),
    path("tablets/pair/", tablets.pair, name="pair"),
    path("tablets/unpair/", tablets.unpair, name="unpair"),
]

urlpatterns = [
    path("setup/<slug:code>/", include(_event)),
    path("venue/<slug:code>/", include(_venue)),
]
