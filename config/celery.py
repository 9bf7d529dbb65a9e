"""Run as `celery -A config.celery worker` and `celery -A config.celery beat`."""

import os

from celery import Celery

from config.beat import Every

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("floorcall")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {"sweep": {"task": "tables.tasks.sweep", "schedule": Every(2.0), "options": {"expires": 10}}}
app.autodiscover_tasks(["tables"])
