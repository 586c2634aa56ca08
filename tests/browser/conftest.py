"""Chromium for the tests in this folder, a page that reports our own faults, and the site."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from tests.site.build import built_site

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


def is_local(url):
    parts = urlsplit(url)
    return parts.scheme in ("file", "data", "blob", "about") or parts.hostname in (
        "127.0.0.1",
        "localhost",
        "::1",
    )


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    executable = find_browser()
    if executable is None:
        reason = f"No browser: none of {', '.join(BROWSERS)} is on PATH. Install Chromium."
        if os.environ.get("LESSONLIB_REQUIRE_BROWSER") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=NO_BACKGROUND_NETWORKING)


@pytest.fixture
def page(browser):
    """A fresh page. A console error, an exception or a request off this machine fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 1000})
    context.set_default_timeout(120_000)
    page = context.new_page()
    faults = []

    def on_console(message):
        if message.type == "error" and not message.location["url"].endswith("favicon.ico"):
            faults.append(f"console: {message.text} ({message.location['url']})")

    def on_request(request):
        if not is_local(request.url):
            faults.append(f"outside request: {request.url}")

    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(f"exception: {error.stack or error}"))
    context.on("request", on_request)
    yield page
    context.close()
    assert not faults, "\n".join(faults)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """The folder's address, below a folder of the server, as on GitHub Pages."""
    handler = partial(QuietHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}"
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    with serving(built_site(tmp_path_factory)) as address:
        yield address


@pytest.fixture(params=["disk", "server"])
def root(request, site, tmp_path_factory):
    """The site's address, once as files and once on a server."""
    return site if request.param == "server" else built_site(tmp_path_factory).as_uri()
