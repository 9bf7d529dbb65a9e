"""A dealer's finger on a tablet in action mode."""

from playwright.sync_api import expect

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
