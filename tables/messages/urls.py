from django.urls import include, path

from tables.messages import views

_staff = [
    path("", views.page, name="messages"),
    path("add/", views.add_message, name="add-message"),
    path("place/", views.place_message, name="place-message"),
    path("remove/", views.remove_message, name="remove-message"),
    path("sponsors/add/", views.add_sponsor, name="add-sponsor"),
    path("sponsors/place/", views.place_sponsor, name="place-sponsor"),
    path("sponsors/remove/", views.remove_sponsor, name="remove-sponsor"),
]

urlpatterns = [path("venue/<slug:code>/televisions/messages/", include(_staff))]
