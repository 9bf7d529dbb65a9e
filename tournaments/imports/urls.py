from django.urls import path

from tournaments.imports.views import player_imports

urlpatterns = [
    path("venue/<slug:code>/players/import/", player_imports.import_list, name="import-players"),
]
