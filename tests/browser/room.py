"""A room's devices, each with its own cookies and its real size, and the steps that many tests share."""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.factories import PASSWORD
from tests.processes import wait_for

DEVICES = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "tablet": {"viewport": {"width": 1280, "height": 800}, "has_touch": True},
    "television": {"viewport": {"width": 1280, "height": 720}},
}
# Thrown, so that the test fails on it as on any error in a script.
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`The content security policy (${event.effectiveDirective}) blocked ${event.blockedURI}`);
})"""
violations = []
TELEVISION_MISFITS = (Path(__file__).parent / "television_misfits.js").read_text()
# A test clicks so fast that the page would take one click for the second half of a double tap.
HUMAN_PACE = """{
    let clicks = 0;
    for (const name of ["pointerdown", "click"]) addEventListener(name, event => {
        if (!window.realPace) Object.defineProperty(event, "timeStamp", { value: 1000 * ++clicks });
    }, true);
}"""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str))


def sheet(page):
    return page.locator("#sheet")


def toast(page):
    return page.locator("#toast")


def unfold(page):
    """Opens the rest of a player's sheet, which a phone folds away."""
    sheet(page).get_by_text("Everything else").click()


def connected(page):
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


def loads_of(page):
    """A list that fills with the addresses that the page goes on to load."""
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.url))
    return loads


def audit(page, name):
    """Notes what axe-core finds serious. The `room` fixture fails the test for it."""
    for found in Axe().run(page).response["violations"]:
        if found["impact"] in ("serious", "critical"):
            nodes = [(node["html"][:120], [one["message"] for one in node["any"]][:1]) for node in found["nodes"][:3]]
            violations.append(f"{name}: {found['id']}: {nodes}")


def photograph(page, name, *, whole=False):
    """Saves a picture to look at, when FLOORCALL_SCREENSHOTS names a folder. With FLOORCALL_TEST_AXE, audits it."""
    if os.environ.get("FLOORCALL_TEST_AXE"):
        page.wait_for_timeout(400)
        audit(page, name)
    if folder := os.environ.get("FLOORCALL_SCREENSHOTS"):
        page.wait_for_timeout(400)
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=whole)


class Room:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.script_errors = []
        self.floor = self.code = self.scene = None

    def close(self):
        for number, page in enumerate(page for context in self.browser.contexts for page in context.pages):
            photograph(page, f"at-the-end-{number}")
        # Closing only a page or its context can hang for good, if the page is loading another.
        self.browser.close()

    def open(self, device, path=None, **options):
        context = self.browser.new_context(**{"base_url": self.server.url} | DEVICES[device] | options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: self.script_errors.append(error.error.stack or error.error.message))
        context.on("console", self._note_logged_error)
        context.add_init_script(REPORT_VIOLATIONS)
        context.add_init_script(HUMAN_PACE)
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def _note_logged_error(self, message):
        # htmx catches what goes wrong in a swap, and only logs it. A refusal or an outage is no fault of a script.
        if message.type == "error" and not re.search("Failed to load resource|WebSocket|^htmx:", message.text):
            self.script_errors.append(message.text)

    def staff_page(self, path):
        """Another tab in the director's browser."""
        page = self.floor.context.new_page()
        page.goto(path)
        return page

    def first_account(self, device, **options):
        """From the first-run link to the page for a new event."""
        page = self.floor = self.open(device, self.server.first_run_link, timezone_id="Europe/London", **options)
        page.get_by_label("Venue or club").fill("Sample Card Club")
        page.get_by_label("Currency").select_option("USD")
        page.get_by_label("Your name").fill("Sample director")
        page.get_by_label("Sign-in name").fill("director")
        page.get_by_label("Password").fill(PASSWORD)
        photograph(page, "first-run")
        button(page, "Continue").click()
        return page

    def first_event(self, *, capacity=40, table_size=9, name="Sample night", starts_at=None):
        """From the first-run link to an open event. Leaves the director on the floor page."""
        page = self.first_account("laptop")
        page.get_by_label("Event name").fill(name)
        if starts_at:
            page.get_by_label("Date and time").fill(f"{starts_at:%Y-%m-%dT%H:%M}")
        page.get_by_role("radio", name="Standard").check()
        page.get_by_label("Most players at once").fill(str(capacity))
        page.get_by_label("Seats at a table").fill(str(table_size))
        photograph(page, "new-event")
        button(page, "Open for sign-up").click()
        expect(page.get_by_role("heading", name="Scan to play")).to_be_visible()
        photograph(page, "codes")
        self.code = re.search(r"/setup/([^/]+)/", page.url)[1]
        page.get_by_role("link", name="Go to the floor").click()
        return connected(page)

    def demo(self, *screens):
        """A running sample event, with each of these screens on a device of its own."""
        links, devices = self.server.demo(), {"floor": "laptop", "dealer": "tablet", "lobby": "television"}
        pages = {screen: connected(self.open(devices.get(screen, "phone"), links[screen])) for screen in screens}
        self.floor = pages.get("floor")
        return list(pages.values())

    def edit_behind_its_back(self, script):
        """Runs Python on the server's data, and has the screens read everything again."""
        stale = "live.publish([sources.everything(e.pk) for e in Event.objects.all()])"
        self.server.manage("shell", "-c", f"from tournaments.core import live, sources\n{script}\n{stale}")

    def desk(self):
        return connected(self.staff_page(f"/desk/{self.code}/"))

    def lobby(self, **options):
        return connected(self.open("television", f"/lobby/{self.code}/", **options))

    def walk_in(self, desk, *names):
        for name in names:
            desk.get_by_label("Find or add a player").fill(name)
            desk.keyboard.press("Enter")
            expect(toast(desk)).to_contain_text(name)
            expect(desk.get_by_label("Find or add a player")).to_have_value("")

    def register(self, name):
        phone = self.open("phone", f"/play/{self.code}/")
        phone.get_by_label("Your name").fill(name)
        button(phone, re.compile("Register|Join the waitlist")).click()
        expect(phone.locator(".hero")).to_contain_text(name)
        return connected(phone)

    def start_play(self):
        button(self.floor, re.compile("Draw seats for all")).click()
        button(self.floor, "Start the clock").click()
        expect(button(self.floor, "Pause")).to_be_visible()

    def pair_tablet(self, number, **options):
        tablet = self.open("tablet", "/tablet/", **options)
        photograph(tablet, "pairing")
        button(self.floor.locator("#map"), re.compile(rf"^Table {number}\b")).click()
        sheet(self.floor).get_by_label("The code on a tablet").fill(tablet.locator(".pairing-code").inner_text())
        button(sheet(self.floor), "Pair it").click()
        expect(tablet.get_by_role("heading", name=f"Table {number}")).to_be_visible()
        return connected(tablet)

    def tablet(self, service_workers="block", **options):
        """Paired to the scene's table. As over plain HTTP it keeps no copy of its page, unless workers are allowed."""
        path, token = self.scene.pair()
        tablet = self.open("tablet", service_workers=service_workers, **options)
        tablet.context.add_cookies([{"name": "floorcall_tablet", "value": token, "url": self.server.url}])
        tablet.goto(path)
        return connected(tablet)

    def television(self, *views, **options):
        """Paired to the scene's venue, and showing these views of whatever is running."""
        page = self.open("television", **options)
        cookie = {"name": "floorcall_television", "value": self.scene.television(*views), "url": self.server.url}
        page.context.add_cookies([cookie])
        page.goto("/tv")
        return connected(page)

    def floor_of_scene(self, device="laptop"):
        link, self.code = self.scene.floor_pages()
        self.floor = self.open(device, link)
        self.floor.goto(f"/floor/{self.code}/")
        return connected(self.floor)

    def names_at(self, number):
        """Who the floor's map shows at a table, in seat order. The map is drawn after the floor's figures."""
        names, figure = self.floor.locator("#map .chairs button .clip"), self.floor.locator("#figures dd").first
        wait_for(lambda: figure.inner_text().startswith(f"{names.count()} of"), "the map to agree with the figures")
        return self.floor.locator(f"#table-{number} .chairs button .clip").all_inner_texts()

    def bust_from_floor(self, name):
        self.floor.locator("#map .chairs").get_by_text(name, exact=True).click()
        button(sheet(self.floor), "Bust").click()
        expect(self.floor.locator("#map .chairs").get_by_text(name, exact=True)).to_have_count(0)


def chair(tablet, name):
    return tablet.locator(".chair", has_text=name)


def type_on_keypad(page, digits):
    for digit in str(digits):
        button(page.locator(".keypad:visible"), digit).click()
