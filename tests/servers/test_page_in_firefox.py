"""Editing differs most among browsers. Playwright cannot drive a stock Firefox; Mozilla's client can."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

BROWSER = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not BROWSER, reason="Firefox is not on PATH")

WRONG, RIGHT = "I ate an banana.\n\nOpen teh door.", "I ate a banana.\n\nOpen the door."


@pytest.fixture
def firefox(server, tmp_path):
    browser = Marionette(bin=BROWSER, port=0, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path))
    try:
        browser.start_session()
        browser.navigate(server.url)
        yield browser
    finally:
        browser.quit(in_app=False)
        profile = browser.instance.profile
        browser.cleanup()
        profile.cleanup()


def test_fix_all_undo_and_redo(firefox):
    area = firefox.find_element(By.ID, "text")

    def expect_text(text):
        Wait(firefox, 30).until(
            lambda _: area.get_property("value") == text, message=f"the text is not {text!r}"
        )

    def click(button):
        firefox.find_element(By.ID, button).click()

    def undo():
        firefox.actions.sequence("key", "keys").key_down(Keys.CONTROL).send_keys("z").key_up(
            Keys.CONTROL
        ).perform()

    area.send_keys(WRONG)
    for button, text in [("fix-all", RIGHT), ("undo", WRONG), ("redo", RIGHT)]:
        click(button)
        expect_text(text)
    undo()
    firefox.actions.sequence("key", "keys").send_keys(" We stay in.").perform()
    expect_text(f"{WRONG} We stay in.")
    undo()
    expect_text(f"{WRONG} ")
