"""The desk."""

from django.urls import include, path

from tables.views import desk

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

urlpatterns = [
    path("desk/<slug:code>/", include(_desk)),
]
