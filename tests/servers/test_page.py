import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(not BROWSER, reason="Chromium is not on PATH")

WRONG = "We had a party 🎉 today.\n\nI ate an banana in teh garden."
RIGHT = "We had a party 🎉 today.\n\nI ate a banana in the garden."
LONG = "It was a fine day.\n\n" * 40
DESKTOP, PHONE = {"width": 860, "height": 560}, {"width": 375, "height": 600}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(
        viewport=DESKTOP,
        device_scale_factor=1.5,
        has_touch=True,
        permissions=["clipboard-read", "clipboard-write"],
    )


@pytest.fixture
def page(tab, server):
    tab.goto(server.url)
    yield tab
    tab.evaluate("sessionStorage.clear(), localStorage.clear()")
    tab.set_viewport_size(DESKTOP)
    tab.unroute_all()
    assert not tab.page_errors()
    assert all(request.url.startswith("http://127.0.0.1:") for request in tab.requests())


def paste(page, text):
    page.get_by_label("Your text").focus()
    page.keyboard.insert_text(text)
    expect(page.get_by_role("status")).to_contain_text("rror")


def marks(page):
    return page.locator("#backdrop mark")


def click_on(page, mark):
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_text(page, text):
    expect(page.get_by_label("Your text")).to_have_value(text)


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
    page.keyboard.press("F8")
    for key in ["Tab"] * (page.locator("#card-fixes button").count() + 1) + ["Enter"]:
        page.keyboard.press(key)
    expect(marks(page)).to_have_count(0)
    page.keyboard.press("ControlOrMeta+z")
    expect(marks(page)).to_have_text(["teh"])
    for key in ["Shift+Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Your text")).to_have_value(WRONG.replace("teh", "the"))


def test_a_card_offers_alternatives_and_says_why_a_fix_is_held_back(page):
    def add_alternative(route):
        reply = route.fetch().json()
        for match in reply["matches"]:
            match["replacements"].append({"value": "<i>one</i>"})
        route.fulfill(json=reply)

    page.route("**/v2/check", add_alternative)
    paste(page, "> I ate an banana.")
    page.keyboard.press("F8")
    expect(page.get_by_role("dialog")).to_contain_text("inside a quotation")
    page.unroute_all(behavior="wait")
    press(page, "<i>one</i>")
    expect_text(page, "> I ate <i>one</i> banana.")


def test_enter_fixes_what_was_clicked_but_not_from_beyond_the_line(page):
    paste(page, "I saw teh cat and teh")
    click_on(page, marks(page).first)
    page.keyboard.press("Enter")
    box = marks(page).last.bounding_box()
    page.mouse.click(box["x"] + 200, box["y"] + 5)
    page.keyboard.press("Enter")
    expect_text(page, "I saw the cat and teh\n")


def test_typing_after_f8_goes_into_the_text(page):
    paste(page, WRONG)
    page.keyboard.press("F8")
    page.keyboard.type(" old")
    expect_text(page, WRONG.replace("an b", "an old b"))


def test_undo_leaves_the_caret_where_it_was(page):
    paste(page, WRONG)
    press(page, "Fix all")
    expect_text(page, RIGHT)
    press(page, "Undo")
    press(page, "Redo")
    expect_text(page, RIGHT)
    page.keyboard.press("ControlOrMeta+z")
    page.keyboard.type("!")
    expect_text(page, WRONG + "!")


def test_a_typed_sentence_is_one_step(page):
    page.keyboard.type("It rains. We stax")
    page.keyboard.press("Backspace")
    page.keyboard.type("y in.")
    for key, text in [("z", "It rains. "), ("z", ""), ("Shift+z", "It rains. ")]:
        page.keyboard.press(f"ControlOrMeta+{key}")
        expect_text(page, text)


def test_what_is_ignored_outlasts_typing_and_a_reload_until_it_is_taken_back(page):
    paste(page, "We saw teh cat in teh garden")
    click_on(page, marks(page).first)
    press(page, "Ignore")
    expect(marks(page)).to_have_count(1)
    page.keyboard.press("Home")
    page.keyboard.type("Yes. ")
    page.reload()
    expect_text(page, "Yes. We saw teh cat in teh garden")
    expect(page.get_by_role("status")).to_contain_text("rror")
    expect(marks(page).filter(has_text="teh")).to_have_count(1)
    click_on(page, marks(page).filter(has_text="teh"))
    press(page, "Ignore everywhere")
    page.keyboard.press("End")
    page.keyboard.insert_text(" by teh gate.")
    expect(page.get_by_role("status")).to_have_text("No errors found")
    press(page, "Stop ignoring teh (everywhere)")
    expect(marks(page)).to_have_count(2)
    press(page, "Stop ignoring teh")
    expect(marks(page)).to_have_count(3)


def test_a_card_low_on_a_phone_comes_into_view_with_its_word(page):
    page.set_viewport_size(PHONE)
    paste(page, f"{LONG}I ate an banana.\n\n{LONG}")
    marks(page).evaluate("mark => mark.scrollIntoView({block: 'end'})")
    box = marks(page).bounding_box()
    page.touchscreen.tap(box["x"] + 5, box["y"] + 5)
    # The keyboard comes up after the tap.
    for height in (600, 380):
        page.set_viewport_size(PHONE | {"height": height})
        expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
        expect(marks(page)).to_be_in_viewport(ratio=1)


def test_the_caret_stays_in_view(page):
    paste(page, f"{LONG}I ate an banana.{chr(10) * 20}The end.")
    for _ in range(20):
        page.keyboard.press("ArrowUp")
    expect(marks(page)).to_be_in_viewport(ratio=0.9)
    page.keyboard.type(" ")
    page.keyboard.press("ControlOrMeta+Home")
    page.keyboard.press("ControlOrMeta+z")
    expect(marks(page)).to_be_in_viewport(ratio=0.9)


def test_checking_resumes_when_the_server_is_back(page, serve):
    with serve() as first:
        page.goto(first.url)
    paste(page, WRONG)
    expect(page.get_by_role("status")).to_contain_text("does not answer")
    with serve(first.port):
        expect(marks(page)).to_have_text(["an", "teh"])


def test_another_language_is_named(page):
    page.keyboard.insert_text("El perro de mi vecino come una manzana todos los días.")
    expect(page.get_by_role("status")).to_contain_text("This text is not English")
    page.keyboard.insert_text(f"\n\n{WRONG}")
    expect(page.get_by_role("status")).to_contain_text("2 errors, 2 safe to fix; what is not English")


def test_copy(page):
    paste(page, WRONG)
    press(page, "Copy")
    expect(page.get_by_role("status")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == WRONG


def test_a_card_links_to_its_explanation(page):
    paste(page, WRONG)
    page.keyboard.press("F8")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Explain").click()
    expect(opened.value.locator(":target")).to_contain_text("vowel sound")
    opened.value.close()


def test_markup_stays_text(page):
    text = (
        "</textarea><img src=x onerror=\"document.title='run'\"> &amp;\n\nI saw teh <b>cat</b> in the garden."
    )
    paste(page, text)
    click_on(page, marks(page).filter(has_text="teh"))
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.locator("#backdrop").text_content() == text + "\n"
    assert page.locator("img, b").count() == 0 and page.title() != "run"


def test_a_refusal_is_said_aloud(page, server):
    paste(page, "word " * (server.max_length // 5 + 1))
    expect(page.get_by_role("status")).to_contain_text("limit")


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
