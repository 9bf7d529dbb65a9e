"""A dealer's finger on a tablet in action mode."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.room import photograph

SIZES = [(1024, 768), (768, 1024), (1280, 800)]
_FAULTS = Path(__file__).with_name("misfits.js").read_text()

# A seat keeps its place when the table is redrawn, though it is another element, so it is tapped by position.
_CENTRE = """selector => {
    const box = [...document.querySelectorAll(selector)].find(one => one.checkVisibility()).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def seat(page, number):
    return page.locator(f"[data-seat='{number}']:visible")


def tap(page, *taps):
    """A number is a seat, and text is a key, such as "2", "00" or "won". Nothing waits for an answer."""
    for one in taps:
        selector = f"[data-seat='{one}']" if isinstance(one, int) else f"[data-does='{one}']"
        page.touchscreen.tap(*page.evaluate(_CENTRE, selector))


def answered(page):
    """Waits until the server has every tap, and the screen shows it."""
    expect(page.locator("main")).to_have_attribute("data-waiting", "0")


def bet(page, number, amount, key=None):
    """`key` is "lost" or "all-in", if the amount is not a bet."""
    tap(page, *str(amount), *[key] if key else [], number)


def stacks(page, *numbers):
    return [seat(page, number).locator(".figure").inner_text() for number in numbers]


def said_on(page, number, words):
    """What the tablet has marked a seat with, before the server has confirmed it."""
    expect(seat(page, number)).to_have_attribute("data-said", words)


@contextmanager
def cut_off(page):
    """The wifi is down inside the block. After it, the server has caught up."""
    page.context.set_offline(True)
    yield
    page.context.set_offline(False)
    answered(page)
    expect(page.locator("#offline")).to_be_hidden()


def fits(page, name, sizes=()):
    """At its own size, or at each of these with the keypad on either side."""
    own, faults = page.viewport_size, []
    for width, height in sizes or [own.values()]:
        page.set_viewport_size({"width": width, "height": height})
        photograph(page, f"{name}-{width}")
        found = set()
        for _ in ("right", "left"):
            found |= {*page.evaluate(_FAULTS)}
            page.evaluate("document.querySelector('main').classList.toggle('left-handed')")
        faults += [f"{name}, {width} wide: {fault}" for fault in sorted(found)]
    page.set_viewport_size(own)
    assert not faults, "\n".join(faults)
