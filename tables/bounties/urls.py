from django.urls import path

from tables.bounties.views import bounties

urlpatterns = [
    path("money/<slug:code>/bounties/", bounties.page, name="bounties"),
    path("money/<slug:code>/bounties/envelope/", bounties.type_in, name="type-envelope"),
]
