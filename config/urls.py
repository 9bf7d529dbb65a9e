from django.urls import include, path

urlpatterns = [path("", include("tables.urls")), path("", include("tournaments.urls"))]

handler400 = "tournaments.core.views.errors.bad_request"
handler403 = "tournaments.core.views.errors.forbidden"
handler404 = "tournaments.core.views.errors.not_found"
handler500 = "tournaments.core.views.errors.server_error"
