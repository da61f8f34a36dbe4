import contextlib
import functools
import re
import shutil
import subprocess

import pytest

from tests.systems import interruptible


@contextlib.contextmanager
def serving():
    """The address of a real `tenfold serve`, which must log nothing and end cleanly on Ctrl-C."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with interruptible("serve", "--port", "0", text=True, **pipes) as (process, press_ctrl_c):
        yield re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline()).group()
        press_ctrl_c()
        assert process.communicate(timeout=30)[1].strip() == ""


@pytest.fixture(scope="package")
def server():
    with serving() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    """For one module only: while it lives, its event loop keeps any other from running."""
    playwright = pytest.importorskip("playwright.sync_api")
    builds = ("chromium-headless-shell", "chromium", "chromium-browser")  # the lightest first
    if not (chromium := next(filter(None, map(shutil.which, builds)), None)):
        pytest.skip("no Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def devices(browser, server):
    """One tab of each kind serves a module's tests, as a new one costs more than most tests."""
    from tests.cli.web.visitor import DESKTOP, PHONE, Visitor

    @functools.cache
    def device(touch):
        shape = PHONE if touch else DESKTOP
        context = browser.new_context(base_url=server, reduced_motion="reduce", **shape)
        return Visitor(context.new_page(), touch)

    return device


@pytest.fixture
def desktop(devices):
    yield from devices(touch=False).afresh()


@pytest.fixture
def phone(devices):
    yield from devices(touch=True).afresh()
