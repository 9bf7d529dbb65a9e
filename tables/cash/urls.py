"""Cash games. The room's pages name a venue, a game's name its event, and a table's name the loan."""

from django.urls import include, path

from tables.cash.views import cash_floor, cash_player, cash_report, cash_table

_room = [
    path("", cash_player.page, name="cash-lists"),
    path("forget/", cash_player.forget, name="cash-forget"),
    path("floor/", cash_floor.page, name="cash-floor"),
    path("open/", cash_floor.open_game, name="cash-open"),
    path("codes/", cash_floor.codes, name="cash-codes"),
    path("report/", cash_report.report, name="cash-report"),
]

_game = [
    path("", cash_player.terms, name="cash-terms"),
    path("join/", cash_player.join, name="cash-join"),
    path("leave/", cash_player.leave, name="cash-leave"),
    path("find/", cash_floor.find, name="cash-find"),
    path("add/", cash_floor.add, name="cash-add"),
    path("remove/", cash_floor.remove, name="cash-remove"),
    path("more-time/", cash_floor.more_time, name="cash-more-time"),
    path("open-table/", cash_floor.open_table, name="cash-open-table"),
    path("close-table/", cash_floor.close_table, name="cash-close-table"),
    path("end/", cash_floor.end_game, name="cash-end"),
    path("rules/", cash_floor.rules, name="cash-rules"),
    path("correct/", cash_report.correct, name="cash-correct"),
    path("collection/", cash_report.correct_collection, name="cash-collection"),
    path("seat-again/", cash_report.seat_again, name="cash-seat-again"),
]

_table = [
    path("seats/<int:number>/", cash_table.seat_sheet, name="cash-seat"),
    path("seats/<int:number>/move/", cash_table.move_sheet, name="cash-move-sheet"),
    path("walk-ups/", cash_table.walk_up_matches, name="cash-walk-ups"),
    path("buy-in/", cash_table.buy_in, name="cash-buy-in"),
    path("top-up/", cash_table.top_up, name="cash-top-up"),
    path("cash-out/", cash_table.cash_out, name="cash-out"),
    path("sit-out/", cash_table.sit_out, name="cash-sit-out"),
    path("post/", cash_table.post, name="cash-post"),
    path("move/", cash_table.move, name="cash-move"),
    path("deal/", cash_table.deal, name="cash-deal"),
    path("take-back/", cash_table.take_back, name="cash-take-back"),
    path("button/", cash_table.set_button, name="cash-button"),
]

urlpatterns = [
    path("cash/<slug:code>/", include(_room)),
    path("game/<slug:code>/", include(_game)),
    path("table/<int:loan_id>/cash/", include(_table)),
]
