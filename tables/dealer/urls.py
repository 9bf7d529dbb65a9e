"""The tablet, and a table's taps."""

from django.urls import include, path

from tables.bagging.views import taps as bagging
from tables.cage.views import purchases
from tables.dealer.views import dealer, seat_taps
from tables.facts.views import facts
from tables.floor.views import conduct
from tables.hands.views import hand_sheets, hand_taps
from tables.mixed import views as mixed

# These name an event's loan of a table, so that a tap queued during one event cannot land in the next.
_table = [
    path("facts/", facts.report, name="facts"),  # the busiest, so it is tried first
    path("hand/enter/", hand_taps.enter, name="enter"),
    path("facts/settle/", facts.settle, name="settle-fact"),
    path("next-hand/", seat_taps.next_hand, name="next-hand"),
    path("button/", seat_taps.set_button, name="set-button"),
    path("game/", mixed.set_game, name="set-game"),
    path("presence/", seat_taps.presence, name="presence"),
    path("bust/", seat_taps.bust, name="bust"),
    path("still-in/", seat_taps.still_in, name="still-in"),
    path("count/", seat_taps.count, name="count"),
    path("bag/", bagging.bag_at_table, name="table-bag"),
    path("call-floor/", seat_taps.call_floor, name="call-floor"),
    path("end-call/", seat_taps.end_call, name="end-call"),
    path("undo/", seat_taps.undo_bust, name="table-undo"),
    path("buy/", purchases.buy, name="table-buy"),
    path("receipts/", purchases.see_receipts, name="see-receipts"),
    path("race/", purchases.race_sheet, name="race-sheet"),
    path("race/set-out/", purchases.set_out_race, name="set-out-race"),
    path("race/finish/", purchases.race, name="race"),
    path("leave/", conduct.leave, name="leave"),
    path("penalise/", conduct.penalise_at_table, name="table-penalise"),
    path("procedures/", dealer.procedures, name="procedures"),
    path("hand/forfeit-pot/", hand_taps.forfeit_pot, name="forfeit-pot"),
    path("mode/", hand_taps.mode, name="mode"),
    path("deal/", hand_taps.deal, name="deal"),
    path("hand/rule/", hand_taps.rule, name="rule"),
    path("hand/undo/", hand_taps.step_back, name="step-back"),
    path("hand/confirm-busts/", hand_taps.confirm_busts, name="confirm-busts"),
    path("hand/what-happened/", hand_sheets.what_happened, name="what-happened"),
    path("hand/cards/", hand_sheets.cards, name="cards-sheet"),
]

urlpatterns = [
    path("tablet/", dealer.tablet, name="tablet"),
    path("dealer/<int:table_id>/", dealer.page, name="dealer"),
    path("dealer/<int:table_id>/dealers/", dealer.dealers_sheet, name="dealers-sheet"),
    path("dealer/<int:table_id>/dealers/name/", dealer.name_dealer, name="name-dealer"),
    path("table/<int:loan_id>/", include(_table)),
]
