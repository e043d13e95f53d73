"""The system's Chromium, driven as a player or a television would use the pages."""

import io
import re
import shutil
from contextlib import contextmanager

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need

TIMEOUT_MS = 20_000
PHONE = {"width": 390, "height": 780}
SMALL_PHONE = {"width": 320, "height": 568}
TELEVISION = {"width": 1280, "height": 720}
NO_BACKGROUND_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
}"""


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    need(program, "chromium is not on PATH")
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=NO_BACKGROUND_NETWORKING)
        yield browser
        browser.close()


class BrowserDevice:
    """One phone or television, with storage of its own. `faults` holds script and CSP errors."""

    def __init__(self, browser, size=PHONE, **options):
        self.page = browser.new_context(viewport=size, **options).new_page()
        self.page.set_default_timeout(TIMEOUT_MS)
        self.faults = []
        self.checks_focus = False  # If it is set, every press of Tab must leave the focus in view.
        self._has_mouse = True
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note)

    def _note(self, message):
        # A socket fails whenever the box is down, and the page deals with that.
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self.faults.append(message.text)

    def close(self):
        self.page.context.close()

    def reset(self):
        """Forget the box and the player. Returns the faults so far."""
        self.page.evaluate("localStorage.clear()")
        self.page.goto("about:blank")
        faults, self.faults, self._has_mouse = self.faults, [], True
        return faults

    def put_the_mouse_away(self):
        """From now on, everything is done with Tab, Enter and Space."""
        self._has_mouse = False

    def join(self, address, code, seat):
        self.page.goto(f"{address}/#{code}")
        self._press(self.page.locator("#free-seats button").nth(seat - 1))
        expect(self.page.locator("#station")).to_be_visible()
        return self

    def watch(self, address, code):
        self.page.goto(f"{address}/table#{code}")
        expect(self.page.locator("#table")).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self._press(self.button(name))

    def unfold(self, summary):
        """Open a disclosure, such as "Risky moves" or "Settings", unless it is open."""
        found = self.page.locator("summary", has_text=summary)
        if not found.evaluate("each => each.parentNode.open"):
            self._press(found)

    def _press(self, button):
        if self._has_mouse:
            button.click()
        else:
            self.tab_to(button)
            self.page.keyboard.press("Enter")

    def tab_to(self, target):
        expect(target).to_be_visible()
        for _ in range(100):
            if target.evaluate_all("all => all.includes(document.activeElement)"):
                return
            self.page.keyboard.press("Tab")
            if self.checks_focus and self.has_focus():  # After the last stop it leaves the page.
                assert self.focus_is_in_view()
        raise AssertionError(f"Tab never reaches {target}")

    def sees(self, pattern):
        found = self.page.get_by_text(re.compile(pattern, re.IGNORECASE))
        expect(found.filter(visible=True).first).to_be_visible()

    def is_accessible(self, showing):
        self.sees(showing)
        assert self.has_focus()
        assert not self.overflows()
        assert self.violations() == []

    def choices(self):
        """The names of the open prompt's buttons."""
        return self.page.locator("#choices button").evaluate_all(
            "all => all.map(each => each.ariaLabel ?? each.textContent)"
        )

    def role(self):
        return self._under("#role")

    def secrets(self):
        return self._under("#secrets")

    def _under(self, cover):
        card = self.page.locator("#uncovered")
        with self.holding(cover):
            text = card.inner_text()
        if card.is_visible():  # It was a button to tap, as a dead player's secrets can be.
            text = card.inner_text()
            self.page.keyboard.press("Escape")
        return text

    @contextmanager
    def holding(self, cover):
        if self._has_mouse:
            self.page.locator(cover).hover()
            hand, key = self.page.mouse, ()
        else:
            self.tab_to(self.page.locator(cover))
            hand, key = self.page.keyboard, ("Space",)
        hand.down(*key)
        yield
        hand.up(*key)

    def has_focus(self):
        return self.page.evaluate(
            "document.activeElement !== document.body && document.activeElement.checkVisibility()"
        )

    def focus_is_in_view(self):
        return self.is_in_view(self.page.locator(":focus"))

    def is_in_view(self, target):
        """Whether all of it is inside the viewport."""
        box, size = target.bounding_box(), self.page.viewport_size
        return (
            min(box["x"], box["y"]) > -1
            and box["x"] + box["width"] < size["width"] + 1
            and box["y"] + box["height"] < size["height"] + 1
        )

    def choice_rectangles(self):
        """Where the open prompt's buttons are in the viewport."""
        return self.page.locator("#choices button").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )

    def violations(self):
        """What axe-core finds wrong, as (rule, elements)."""
        if not self.page.evaluate("'axe' in window"):  # loading it takes longer than running it
            self.page.evaluate(Axe().axe_script)
        return self.page.evaluate(_VIOLATIONS)

    def double_the_text(self):
        """As the browser's own font size setting does."""
        session = self.page.context.new_cdp_session(self.page)
        session.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def luminance(self):
        """The screen's mean relative luminance, from 0 (black) to 1 (white)."""
        levels = np.asarray(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")) / 255
        light = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
        return float((light @ [0.2126, 0.7152, 0.0722]).mean())
