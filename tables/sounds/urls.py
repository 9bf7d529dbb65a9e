from django.urls import include, path

from tables.sounds.views import files, speakers

_staff = [
    path("sounds/", files.page, name="sounds"),
    path("sounds/add/", files.add, name="sound-add"),
    path("sounds/remove/", files.remove, name="sound-remove"),
    path("sound/", speakers.choose, name="television-sound"),
    path("<int:television_id>/sound/", speakers.sheet, name="television-sound-sheet"),
]

urlpatterns = [
    path("sounds/<slug:code>/<slug:recording>/", files.file, name="sound-file"),
    path("tv/<int:television_id>/sound/", speakers.report, name="television-sound-report"),
    path("venue/<slug:code>/televisions/", include(_staff)),
]
