"""The page in a real browser."""

import shutil

import pytest
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from assay import reports
from assay.reports.html.excerpts import excerpt
from tests.reports.samples import crowd, quoting, report, shop, step

MARKUP = '"><img src=x onerror=alert(1)></script></pre></title><u>{{7*7}}'


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, and fails the test if the page asks for anything else or logs an error."""
    file, requests, errors, pages = tmp_path / "report.html", [], [], []

    def open_page(audit, fragment="", **options):
        file.write_text(reports.render(audit, "html"), encoding="utf-8")
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: requests.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda error: errors.append(error))
        page.goto(file.as_uri() + fragment)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert (requests, errors) == ([file.as_uri()], [])


def shown(page):
    """The place of each finding that is on the screen."""
    return page.evaluate(
        "[...document.querySelectorAll('.finding:not([hidden]) > summary .place')].map(place => place.textContent)"
    )


def background(page):
    return page.evaluate("getComputedStyle(document.querySelector('.finding')).backgroundColor")


def test_flow_and_filters(visit):
    page = visit(shop())
    marked = page.locator(".finding[open] mark").all_inner_texts()
    assert marked[:4] == ['request.args["q"]', "looks_fine(term)", "term", "self.db.execute("]
    page.get_by_label("Critical").uncheck()
    assert shown(page) == ["web/login.js:7", "shop/views.py:40"]
    page.get_by_label("Class").select_option("insecure-cookie")
    assert shown(page) == ["shop/views.py:40"]
    page.get_by_role("searchbox").fill("redirect")
    assert (shown(page), page.locator("output").inner_text()) == ([], "0 of 3")


def test_dark_on_screen_and_light_and_open_on_paper(visit):
    page = visit(shop(), color_scheme="dark")
    assert background(page) == "rgb(23, 27, 35)"
    page.click("#theme")
    assert background(page) == "rgb(255, 255, 255)"
    page.click("#theme")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert (background(page), page.locator(".finding[open]").count()) == ("rgb(255, 255, 255)", 3)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".finding[open]").count() == 1


def test_markup_stays_text(visit):
    page = visit(quoting(f"{MARKUP}\u202e"))
    text = rf"{MARKUP}\u202e"
    assert (page.locator("img, u").count(), page.locator("script").count()) == (0, 1)
    assert shown(page) == [f"{text}:1"]
    assert page.locator(".source pre").text_content() == f"{text} {text} {text}"
    assert page.locator(".finding > p").text_content() == text
    assert page.locator("#routes td").first.text_content() == text
    assert "\u202e" not in page.content()


def test_page_is_whole_without_its_script(visit):
    page = visit(shop(), java_script_enabled=False)
    page.locator(".finding summary").last.click()
    assert page.get_by_text("secure=True").is_visible()
    assert page.get_by_text("1 file timed out").is_visible()


def test_five_thousand_findings_are_paged_searched_and_linked(visit):
    page = visit(crowd(5_004), fragment=f"#finding-{120:016x}")
    assert shown(page)[-1] == "f120.js:7"
    page.evaluate("document.getElementById('more').click()")
    assert shown(page)[-1] == "f220.js:7"
    page.evaluate("const box = document.querySelector('[type=search]'); box.focus()")
    page.keyboard.insert_text("F4999.js")
    assert shown(page) == ["f4999.js:7"]
    assert "The 4 least severe of 5,004" in page.evaluate("document.querySelector('#findings .alert').textContent")


def test_code_is_coloured_and_its_span_marked():
    assert excerpt(step('    return «run("<b>")»', line=3)) == [
        (3, '<span class="k">return</span> <mark>run(<span class="s">&#34;&lt;b&gt;&#34;</span>)</mark>')
    ]


def test_page_names_the_project_but_not_its_path():
    page = reports.render(report(run=replace(report().run, root="/home/someone/shop")), "html")
    assert "<h1>shop</h1>" in page
    assert "someone" not in page
