import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import PHONE, join
from tests.needs import program
from tests.server import serving

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    # The headless shell draws pages as Chromium does, without the cost of a window's tabs and toolbars.
    executable = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("shared-server")) as running:
        yield running


@pytest.fixture(scope="module")
def server(browser, request, tmp_path_factory):
    """A server for one file. Visitors see nothing of each other, so the files marked `only_visitors` share one."""
    if request.node.get_closest_marker("only_visitors"):
        yield request.getfixturevalue("shared_server")
    else:
        with serving(tmp_path_factory.mktemp("server")) as running:
            yield running


@pytest.fixture(scope="module")
def lab(browser, server):
    """The administrator's window."""
    page = browser.new_page(base_url=server.url)
    join(page, server)
    return page


@pytest.fixture
def new_phone(browser, server):
    """Makes visitors' windows. A script error, a breach of the policy or a request to another host fails the test."""
    problems = []
    contexts = []

    def make(**options):
        contexts.append(browser.new_context(base_url=server.url, viewport=PHONE, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(server.url) or problems.append(request.url))
        return page

    yield make
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
