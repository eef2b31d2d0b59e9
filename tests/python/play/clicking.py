"""What the tests in a browser share."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
LYING_PHONE = PHONE | {"viewport": {"width": 667, "height": 375}}
expect.set_options(timeout=30_000)


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"^{name}\b"))


def expect_status(page, words):
    expect(page.get_by_role("status")).to_contain_text(words)


def expect_link(page, end):
    expect(page).to_have_url(re.compile(f"{re.escape(end)}$"))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_at_once(page, *names):
    script = "names => names.forEach(name => document.querySelector(`[value=${name}]`).click())"
    page.evaluate(script, list(names))


def hold_replies(page):
    """The computer's moves wait in this list until the test lets them go."""
    held = []
    page.route(re.compile("do=reply"), lambda route: held.append(route))
    return held
