"""The demo's own scripts, in a browser, against `factorline demo` as a newcomer starts it."""

import re
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.camera import PHONE_WIDTH

PATIENCE_MS = 60_000
HAS_ITS_COMMANDS = (
    "() => window.simcordPreview?.ready && simcordPreview.commandPicker.catalog.state === 'ready'"
)


@pytest.fixture(scope="module")
def page(chromium, tmp_path_factory):
    command = [sys.executable, "-m", "bot", "demo", "--port", "0"]
    expect.set_options(timeout=PATIENCE_MS)
    with subprocess.Popen(
        command, cwd=tmp_path_factory.mktemp("demo"), stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            url = next(found[0] for line in demo.stdout if (found := re.search(r"http://\S+", line)))
            with (
                sync_playwright() as playwright,
                playwright.chromium.launch(executable_path=chromium) as browser,
            ):
                page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": 740})
                page.set_default_timeout(PATIENCE_MS)
                page.goto(url)
                page.wait_for_function(HAS_ITS_COMMANDS)
                yield page
        finally:
            demo.send_signal(signal.SIGTERM)


def newest(page):
    return page.locator(".channel-message").last


def enter(page, line):
    page.locator("#channel-composer-input").fill(line)
    page.keyboard.press("Enter")


def test_a_command_that_a_message_mentions_runs_when_it_is_tapped(page):
    page.locator(".command-mention").first.click()
    expect(newest(page)).to_contain_text("What shall we play?")


def test_a_line_that_makes_no_sense_says_why(page):
    enter(page, "/clanlines roll high purple")
    expect(page.locator(".demo-notice")).to_contain_text("second")


def test_a_new_board_comes_into_view_and_its_clock_counts_down(page):
    enter(page, "/lineoffour computer first: me clock: 1m")
    expect(newest(page).get_by_role("button", name="More…")).to_be_in_viewport()
    clock = newest(page).locator(".discord-timestamp")
    expect(clock).not_to_have_text(clock.inner_text())


def test_a_thread_gets_a_tab_that_leads_to_its_board(page):
    enter(page, "/clanlines computer first: me thread: True")
    tab = page.locator(".demo-places button", has_text="Clan Lines")
    tab.click()
    expect(tab).to_have_attribute("aria-current", "true")
    expect(newest(page)).to_contain_text("your turn")
