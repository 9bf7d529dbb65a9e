"""The one script that is written into a page. The content security policy allows it by its hash."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from markupsafe import Markup


@cache
def script() -> Markup:
    source = Path(settings.STATICFILES_DIRS[0], "js/embeds/rescue.js").read_text(encoding="utf-8")
    return Markup(source)


def in_policy() -> str:
    return f"'sha256-{b64encode(sha256(script().encode()).digest()).decode()}'"
