from django.urls import include, path

from tables.webhooks import views

_one = [
    path("", views.receiver, name="webhook"),
    path("log/", views.log, name="webhook-log"),
    path("test/", views.send_test, name="test-webhook"),
    path("try/", views.try_now, name="retry-webhook"),
    path("skip/", views.skip, name="skip-delivery"),
    path("pause/", views.pause, name="pause-webhook"),
    path("resume/", views.resume, name="resume-webhook"),
    path("secret/", views.replace_secret, name="replace-webhook-secret"),
    path("remove/", views.remove, name="remove-webhook"),
]

urlpatterns = [
    path("venue/<slug:code>/connections/webhooks/", views.listing, name="webhooks"),
    path("venue/<slug:code>/connections/webhooks/<int:webhook_id>/", include(_one)),
]
