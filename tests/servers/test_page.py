import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="Chromium is not on PATH")

WRONG = "We had a party 🎉 today.\n\nI ate an banana in teh garden."
RIGHT = "We had a party 🎉 today.\n\nI ate a banana in the garden."

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(viewport={"width": 860, "height": 520}, device_scale_factor=1.5)


@pytest.fixture
def page(tab, server):
    tab.goto(server.url)
    yield tab
    tab.unroute_all()
    assert not tab.page_errors()
    assert all(request.url.startswith(server.url) for request in tab.requests())


def paste(page, text):
    page.get_by_label("Your text").focus()
    page.keyboard.insert_text(text)
    expect(page.get_by_role("status")).to_contain_text("rror")


def marks(page):
    return page.locator("#backdrop mark")


def click_on(page, mark):
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_clicking_explains_and_fixes(page):
    paste(page, WRONG)
    expect(marks(page)).to_have_text(["an", "teh"])
    click_on(page, marks(page).first)
    expect(page.get_by_role("dialog")).to_contain_text("consonant sound")
    page.get_by_role("button", name="a", exact=True).click()
    expect(page.get_by_label("Your text")).to_have_value(WRONG.replace("an b", "a b"))
    expect(marks(page)).to_have_text(["teh"])
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_fix_all_leaves_quotations_and_is_undone_in_one_step(page):
    quoted = "\n\n> Did you recieve it?"
    paste(page, WRONG + quoted)
    page.get_by_role("button", name="Fix all").click()
    expect(page.get_by_label("Your text")).to_have_value(RIGHT + quoted)
    expect(page.get_by_role("status")).to_have_text("1 error, 0 safe to fix")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("Your text")).to_have_value(WRONG + quoted)
    expect(marks(page)).to_have_text(["an", "teh", "recieve"])


def test_the_keyboard_alone_will_do(page):
    paste(page, WRONG)
    for key in ["F8", "F8", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Your text")).to_have_value(WRONG.replace("teh", "the"))
    expect(page.get_by_role("status")).to_contain_text("1 error")
    for key in ["Shift+F8", "Escape"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Your text")).to_be_focused()
    for key in ["F8", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(marks(page)).to_have_count(0)
    page.keyboard.press("ControlOrMeta+z")
    expect(marks(page)).to_have_text(["an", "teh"])
    for key in ["Shift+Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Your text")).to_have_value(RIGHT)


def test_only_changed_paragraphs_are_sent(page):
    paste(page, WRONG)
    page.keyboard.press("ControlOrMeta+Home")
    with page.expect_request("**/v2/check") as sent:
        page.keyboard.insert_text("Good news! ")
    assert "party" in sent.value.post_data and "banana" not in sent.value.post_data
    expect(page.get_by_role("status")).to_contain_text("2 errors")
    expect(marks(page)).to_have_text(["an", "teh"])


def test_markup_stays_text(page):
    text = (
        "</textarea><img src=x onerror=\"document.title='run'\"> &amp;\n\nI saw teh <b>cat</b> in the garden."
    )
    paste(page, text)
    click_on(page, marks(page).filter(has_text="teh"))
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.locator("#backdrop").text_content() == text + "\n"
    assert page.locator("img, b").count() == 0 and page.title() != "run"


def test_failures_are_said_aloud(page, server):
    paste(page, "word " * (server.max_length // 5 + 1))
    expect(page.get_by_role("status")).to_contain_text("limit")
    page.route("**/v2/check", lambda route: route.abort())
    page.get_by_label("Your text").fill("Hello.")
    expect(page.get_by_role("status")).to_contain_text("does not answer")


def test_the_example_essay(page):
    """With GEC_SCREENSHOT set to a path, this takes the picture for the docs."""
    essay = (Path(__file__).parents[2] / "examples" / "essay.txt").read_text()
    paste(page, "\n\n".join(" ".join(paragraph.split()) for paragraph in essay.split("\n\n")))
    click_on(page, marks(page).last)
    expect(page.get_by_role("dialog")).to_be_visible()
    # The underlines lie under their words only if the text and its copy wrap alike.
    assert page.get_by_label("Your text").evaluate("area => area.scrollHeight === area.clientHeight")
    if path := os.environ.get("GEC_SCREENSHOT"):
        page.screenshot(path=path)
