"""This module drives WebKit, the engine of Safari, through Debian's WebDriver server."""

import os
import subprocess
from contextlib import contextmanager

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import WHERE_THEY_LIE
from tests.support.programs import need
from tests.support.watching import TIMEOUT
from wahoo_pi.web import holes


@contextmanager
def _display():
    """Start a screen in memory, because this build of WebKit cannot run without one."""
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(home):
    """Open a window of a phone's shape. The browser keeps its files under `home`."""
    program = need("WebKitWebDriver")
    with _display() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "HOME": str(home),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
        }
        service = WebKitGTKService(program, env=environment)
        with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
            driver.set_window_rect(0, 0, 450, 900)
            yield Window(driver)


class Window:
    """Each method waits until the page is ready for it."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, failure):
        wait = WebDriverWait(self.driver, TIMEOUT, 0.1, [StaleElementReferenceException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            text = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"{failure}; the page says {text!r}") from None

    def find(self, selector, text=""):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and text in each.text), None)

        return self.until(shown, f"no {selector} shows {text!r}")

    def press(self, label):
        def pressed():
            button = self.find("button:enabled", label)
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'nearest' })", button)
            button.click()
            return True

        self.until(pressed, f"{label} cannot be pressed")

    def choose(self, selector, label):
        Select(self.find(selector)).select_by_visible_text(label)

    def tap(self, hole):
        self._over(self._mouse(), hole).click().perform()

    def drag(self, origin, to):
        self._over(self._over(self._mouse(), origin).click_and_hold(), to).release().perform()

    def expect_marbles(self, game):
        wanted = [sorted(own) for own in holes.occupied(game.referee, game.position.marbles)]
        script = f"return ({WHERE_THEY_LIE})({len(wanted)})"
        self.until(lambda: self.driver.execute_script(script) == wanted, f"not drawn: {wanted}")

    def _mouse(self):
        return ActionChains(self.driver, duration=0)

    def _over(self, mouse, hole):
        box = self.driver.execute_script(
            "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()",
            f'#surface [data-hole="{hole}"]',
        )
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        return mouse
