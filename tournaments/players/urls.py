from django.urls import path

from tournaments.players.views import players

urlpatterns = [
    path("venue/<slug:code>/players/", players.listing, name="players"),
    path("venue/<slug:code>/players/<int:player_id>/", players.profile, name="player"),
    path("venue/<slug:code>/players/<int:player_id>/edit/", players.edit, name="edit-player"),
    path("venue/<slug:code>/players/<int:player_id>/particulars/", players.set_particulars, name="player-particulars"),
    path("venue/<slug:code>/players/<int:player_id>/erase/", players.erase, name="erase-player"),
    path("venue/<slug:code>/players/duplicates/", players.duplicates, name="duplicates"),
]
