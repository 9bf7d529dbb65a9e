"""The desk, and decisions about who is in an event or on a cash game's list."""

from django.urls import include, path

from tables.desk.views import desk, door

_desk = [
    path("", desk.page, name="desk"),
    path("find/", desk.find, name="desk-find"),
    path("add/", desk.add, name="add"),
    path("admit/", desk.admit, name="admit"),
    path("put-first/", desk.put_first, name="put-first"),
    path("held-seat/", desk.give_held_seat, name="held-seat"),
    path("buy/", desk.buy, name="buy"),
    path("pay/", desk.pay, name="pay"),
    path("pay-all/", desk.pay_all, name="pay-all"),
    path("refund/", desk.refund, name="refund"),
    path("cancel/", desk.cancel, name="cancel"),
    path("lapse/", desk.lapse, name="lapse"),
    path("claim-bust/", desk.claim_bust, name="claim-bust"),
    path("rename/", desk.rename, name="rename"),
    path("new-phone/", desk.new_phone, name="new-phone"),
    path("undo/", desk.take_back, name="undo"),
]

_door = [
    path("check/", door.check, name="door-check"),
    path("burst/", door.burst_sheet, name="burst-sheet"),
    path("burst/remove/", door.remove_burst, name="remove-burst"),
    path("burst/keep/", door.keep_burst, name="keep-burst"),
    path("release-alternates/", door.release_alternates, name="release-alternates"),
]

urlpatterns = [
    path("desk/<slug:code>/", include(_desk)),
    path("door/<slug:code>/", include(_door)),
]
