"""Settling up, and correcting how something was paid."""

from django.urls import include, path

from tables.cage.views import methods, settling

_settling = [
    path("", settling.page, name="settle-up"),
    path("tabs/<int:entry_id>/", settling.tab_sheet, name="tab-sheet"),
    path("pay-in/", settling.pay_in, name="pay-in"),
    path("tick/", settling.tick, name="tick-transfer"),
    path("way/", settling.choose_way, name="settle-way"),
    path("kitty/", settling.kitty_sheet, name="kitty-sheet"),
    path("kitty/give/", settling.give_kitty, name="give-kitty"),
]

urlpatterns = [
    path("money/<slug:code>/settle-up/", include(_settling)),
    path("money/<slug:code>/method/", methods.correct, name="correct-method"),
]
