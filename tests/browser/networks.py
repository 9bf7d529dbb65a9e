"""Bad wifi for a page: the server gets every request at once, and its replies to the page's scripts are late or lost.

Page loads and the live socket are left alone.
"""

from contextlib import suppress

import pytest
from playwright.sync_api import Error

DELAY_MS = 900


def good(page):
    return page


def slow(page):
    """Every reply comes 0.9 s late, while the test goes on typing."""

    def deliver(_request):
        page.wait_for_timeout(DELAY_MS)
        return True

    return _hold_replies(page, deliver)


def dropping(page, methods=("POST",)):
    """The first reply to each request is lost. The same request, sent again, is answered."""
    lost = set()

    def deliver(request):
        key = {name.lower(): value for name, value in request["headers"].items()}.get("x-request-key")
        same = (request["url"], key)
        answered = request["method"] not in methods or same in lost
        lost.symmetric_difference_update({same})
        return answered

    return _hold_replies(page, deliver)


def _hold_replies(page, deliver):
    # Playwright's own routes would send the request again from outside the browser, without its files.
    devtools = page.context.new_cdp_session(page)

    def paused(event):
        reply = {"requestId": event["requestId"]}
        with suppress(Error):  # the page has closed, or has given up on this request
            if deliver(event["request"]):
                devtools.send("Fetch.continueRequest", reply)
            else:
                devtools.send("Fetch.failRequest", reply | {"errorReason": "ConnectionReset"})

    devtools.on("Fetch.requestPaused", paused)
    patterns = [{"resourceType": kind, "requestStage": "Response"} for kind in ("XHR", "Fetch")]
    devtools.send("Fetch.enable", {"patterns": patterns})
    return page


# Runs a test three times. It takes `network`, and calls `network(page)`.
on_every_network = pytest.mark.parametrize("network", [good, slow, dropping])
