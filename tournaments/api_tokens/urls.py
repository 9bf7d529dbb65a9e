from django.urls import path

from tournaments.api_tokens import views

urlpatterns = [
    path("venue/<slug:code>/connections/tokens/", views.token_list, name="api-tokens"),
    path("venue/<slug:code>/connections/tokens/make/", views.make_token, name="make-api-token"),
    path("venue/<slug:code>/connections/tokens/revoke/", views.revoke_token, name="revoke-api-token"),
]
