"""What players and televisions open. An event or a venue is named by its public code."""

from django.urls import include, path

from tables.displays.views import player

_player = [
    path("", player.page, name="play"),
    path("terms/", player.terms, name="terms"),
    path("results/", player.results, name="public-results"),
    path("register/", player.register, name="register"),
    path("withdraw/", player.withdraw, name="withdraw"),
    path("door-code/", player.door_code, name="door-code"),
    path("forget/", player.forget, name="forget"),
]

urlpatterns = [
    path("events/<slug:code>/", player.event_list, name="events"),
    path("play/<slug:code>/", include(_player)),
    path("phone/<slug:token>/", player.connect_phone, name="connect-phone"),
    path("lobby/<slug:code>/", player.lobby, name="lobby"),
    path("board/<slug:code>/", player.board, name="board"),
]
