"""What the parent of the forks loads. Nothing here may read the settings, start a thread or install a reactor."""

import gc
import pkgutil
import sys
from importlib import import_module

from django.conf import settings

import rules_engine

LIBRARIES = """
    autobahn.twisted.websocket babel.numbers channels.generic.websocket chardet django.contrib.auth.hashers
    django.core.management django.db.backends.sqlite3.base django.db.migrations.executor django.forms
    django.template.defaulttags django.urls django.views.generic jinja2 openpyxl psycopg redis segno
    twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http
"""

for name in [
    *LIBRARIES.split(),
    *(found.name for found in pkgutil.walk_packages(rules_engine.__path__, "rules_engine.")),
]:
    import_module(name)
assert not settings.configured
assert "twisted.internet.reactor" not in sys.modules
gc.freeze()  # or each fork's collector would walk, and so copy, all of it
