"""Stops a form from being saved over a change that its writer has not seen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpRequest

from rules_engine.errors import Refusal
from tournaments.core.inputs.common import Editing
from tournaments.tokens import fingerprint

STALE = "Somebody else has changed this since you opened it, so nothing was saved. Reload to see theirs."
REMEMBERED = 30  # saves, in one browser


@contextmanager
def editing(request: HttpRequest, read: Callable[[], object]) -> Iterator[None]:
    """Goes around a save, inside its change. `read` gives what the form shows, which the request names as `seen`.

    A page's own earlier save is nobody else's change, even if the answer never reached it. Nor is there a conflict in
    a save that alters nothing.
    """
    sent, before = Editing.read(request.POST), read()
    is_own = fingerprint(sent.editor, before) in request.session.get("saves", ())
    is_stale = sent.seen != fingerprint(before) and not is_own
    try:
        yield
    except Refusal:
        if not is_stale:
            raise
        raise Refusal(STALE) from None
    after = read()
    if is_stale and after != before:
        raise Refusal(STALE)
    remember(request, after)


def remember(request: HttpRequest, saved: object) -> None:
    """Notes that this is what the page has stored. `static/js/forms.js` gives each open page an `editor` of its own."""
    if editor := Editing.read(request.POST).editor:
        request.session["saves"] = [*request.session.get("saves", ()), fingerprint(editor, saved)][-REMEMBERED:]
