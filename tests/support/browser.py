"""The system's Chromium, driven as a player or a television would use the pages."""

import io
import shutil
from contextlib import contextmanager

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import need

PATIENCE_MS = 20_000
PHONE = {"width": 390, "height": 780}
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


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    need(program, "chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=NO_BACKGROUND_NETWORKING)
        yield browser
        browser.close()


class Device:
    """One phone or television, with storage of its own. `faults` holds script and CSP errors."""

    def __init__(self, browser, size=PHONE, **options):
        self.page = browser.new_context(viewport=size, **options).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note)

    def _note(self, message):
        # A socket fails whenever the box is down, and the page deals with that.
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self.faults.append(message.text)

    def close(self):
        self.page.context.close()

    def join(self, address, code, seat):
        self.page.goto(f"{address}/#{code}")
        self.page.locator("#free-seats button").nth(seat - 1).click()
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
            self.button(name).click()

    def key(self, *names):
        """Press buttons with Tab and Enter alone."""
        for name in names:
            self.tab_to(self.button(name))
            self.page.keyboard.press("Enter")

    def tab_to(self, target):
        expect(target).to_be_visible()
        for _ in range(100):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def choices(self):
        """The names of the open prompt's buttons."""
        return self.page.locator("#choices button").evaluate_all(
            "all => all.map(each => each.ariaLabel ?? each.textContent)"
        )

    def role(self):
        """Hold the role's button, and read what it uncovers."""
        self.page.locator("#role").hover()
        self.page.mouse.down()
        text = self.page.locator("#uncovered").inner_text()
        self.page.mouse.up()
        return text

    def has_focus(self):
        return self.page.evaluate(
            "document.activeElement !== document.body && document.activeElement.checkVisibility()"
        )

    def violations(self):
        """What axe-core finds wrong, as (rule, elements)."""
        found = Axe().run(self.page).response["violations"]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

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
