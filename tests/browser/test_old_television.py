"""What `scripts/check-web` works out from tables of features, seen in a browser that is really old."""

import json

import pytest

from tests.browser.old_television import old_television
from tests.browser.room import TELEVISION_MISFITS
from tests.browser.wall import sights

pytestmark = pytest.mark.soak

CONNECTED = "'connected' in document.body.dataset"
# Only the search for misfits uses this.
CHECK_VISIBILITY = """Element.prototype.checkVisibility = function () {
    const style = getComputedStyle(this);
    return style.visibility === "visible" && (this.getClientRects().length > 0 || style.display === "contents");
}; null"""
LAY_OUT = "for (const _ of [1, 2]) dispatchEvent(new Event('resize'))"
CLOCK_SIZE = "parseFloat(getComputedStyle(document.querySelector('[role=timer] span')).fontSize)"


def test_it_is_paired_and_switched_and_its_clock_is_a_third_of_its_height(stage):
    stage.scene.tournament({1: 4}, tracked=False)
    with old_television() as television:
        television.open(f"{stage.server.url}/tv")
        assert "Chrome/77." in television.evaluate("navigator.userAgent")
        stage.scene.pair_television(television.evaluate("document.querySelector('.pairing-code').innerText"))
        television.shows("Level 1")
        television.until(f"{CLOCK_SIZE} > 720 / 3")
        first = television.evaluate("document.querySelector('[role=timer]').innerText")
        television.until(f"document.querySelector('[role=timer]').innerText !== {json.dumps(first)}")
        stage.scene.bust_first()
        television.shows("3 / 4")

        token = stage.scene.television("board", name="Door")
        television.ask("cookie", stage.server.url, "floorcall_television", token)
        television.open(f"{stage.server.url}/tv")
        television.shows("3 of 4 left")
        stage.scene.switch_television("seat_list")
        television.until("document.querySelectorAll('.seats li').length === 3")


@pytest.mark.parametrize("house", ["clocks", "crowded"])
def test_every_view_fits_it(room, house):
    faults = []
    with old_television() as television:
        for sight in sights(room.server, house):
            television.ask("cookie", room.server.url, "floorcall_television", sight.token)
            television.open(room.server.url + sight.path)
            television.until(f"{CONNECTED} && document.fonts.status === 'loaded'")
            if sight.stage:
                television.evaluate(f"document.querySelector('#stage').innerHTML = {json.dumps(sight.stage)}")
                television.until("document.querySelector('.tile[data-state]')")
            television.evaluate(CHECK_VISIBILITY)
            for width, height in ((1080, 1920), (1280, 720)):
                television.resize(width, height)
                television.evaluate(LAY_OUT)
                name = f"old-{sight.name}-{width}x{height}"
                faults += [f"{name}: {fault}" for fault in television.evaluate(f"({TELEVISION_MISFITS})()")]
                television.photograph(name)
    assert not faults, "\n".join(faults)
