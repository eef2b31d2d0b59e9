import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import sync_playwright

from tools import IS_WINDOWS, TTT, heed_ctrl_c


@contextmanager
def server(*flags, **options):
    """The address of a server, which must then stop at Ctrl-C and have complained of nothing."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    options["preexec_fn"] = None if IS_WINDOWS else heed_ctrl_c
    with subprocess.Popen([*TTT, "web", "--port", "0", *flags], **pipes, **options) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            # Windows sends Ctrl-C only to a whole console, as test_console.py does.
            process.send_signal(signal.SIGTERM if IS_WINDOWS else signal.SIGINT)
            assert process.communicate(timeout=30) == ("", "")
            assert process.returncode == (1 if IS_WINDOWS else 0)
        finally:
            process.kill()


@pytest.fixture(scope="session")
def site():
    with server("--no-browser") as address:
        yield address


@pytest.fixture
def serve():
    """Start a server with flags of its own."""
    with ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(server(*flags, **options))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, site):
    """Open a link. No page may log an error, or load anything but pages of the site."""
    faults = []

    def visit(query, **device):
        page = browser.new_page(**device)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(f"{site}/?") or faults.append(sent.url))
        page.goto(f"{site}/?{query}")
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert faults == []
