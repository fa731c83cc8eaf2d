"""These need Chromium, so they run only when they are named: `make screens`."""

import shutil

import pytest


@pytest.fixture(scope="session")
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return found or pytest.fail("Install Chromium, and put it on PATH.")
