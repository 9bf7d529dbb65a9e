"""A television's short address, and the staff's page of screens."""

from django.urls import include, path, re_path

from tables.televisions.views import staff, television

_staff = [
    path("", staff.screens, name="televisions"),
    path("pair/", staff.pair, name="television-pair"),
    path("unpair/", staff.unpair, name="television-unpair"),
    path("show/", staff.show, name="television-show"),
    path("rotate/", staff.rotate, name="television-rotate"),
    path("rename/", staff.rename, name="television-rename"),
    path("show-name/", staff.show_name, name="television-show-name"),
    path("<int:television_id>/show/", staff.show_sheet, name="television-show-sheet"),
    path("<int:television_id>/rotation/", staff.rotation_sheet, name="television-rotation-sheet"),
    path("<int:television_id>/name/", staff.name_sheet, name="television-name-sheet"),
]

urlpatterns = [
    re_path(r"^[tT][vV]/?$", television.page, name="television"),  # however a remote control types it
    path("tv/pair/", staff.scanned, name="television-scanned"),
    path("tv/<int:television_id>/code/", television.code, name="television-code"),
    path("tv/<int:television_id>/door-code/", television.door_code, name="television-door-code"),
    path("venue/<slug:code>/televisions/", include(_staff)),
]
