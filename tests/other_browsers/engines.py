"""Starts real WebKit and Firefox under Selenium, each with a home folder of its own."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.conftest import missing

# Without this, MiniBrowser's toolbar keeps its window wider than a phone.
NARROW_TOOLBAR = """
button, entry, box, toolbar { min-width: 0; padding: 0; margin: 0; font-size: 1px; }
"""
NOTE_ERRORS = r"""
if (window.notingErrors) return;
window.notingErrors = true;
sessionStorage.scriptErrors ??= "";
const note = (what) => (sessionStorage.scriptErrors += `${what}\n`);
addEventListener("error", (event) => note(`${event.message} (${event.filename})`));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""


def program(*names, package):
    """CI puts geckodriver beside Python, in the virtual environment."""
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)])
    found = (shutil.which(name, path=path) for name in names)
    return next(filter(None, found), None) or missing(package)


def environment(home, **more):
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **more}


@contextmanager
def virtual_screen():
    command = [program("Xvfb", package="xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class WebKit:
    def __init__(self, home):
        self.home, self.log = home, home / "browser.log"

    @contextmanager
    def running(self):
        driver = program("WebKitWebDriver", package="webkit2gtk-driver")
        options = WebKitOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        (self.home / ".config/gtk-3.0").mkdir(parents=True)
        (self.home / ".config/gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR)
        with virtual_screen() as display, self.log.open("w") as log:
            env = environment(
                self.home, DISPLAY=display, NO_AT_BRIDGE="1", DBUS_SESSION_BUS_ADDRESS="disabled:"
            )
            service = WebKitService(driver, log_output=log, env=env)
            with webdriver.WebKitGTK(options, service) as self.driver:
                # It never answers a script whose page goes into the back/forward cache meanwhile.
                self.driver.command_executor.client_config.timeout = 30
                yield self

    def resize(self, width, height):
        window = self.driver.get_window_size()
        toolbar = window["height"] - self.driver.execute_script("return innerHeight")
        self.driver.set_window_size(width, height + toolbar)

    def watch_for_errors(self):
        """Under automation it has no console, so errors count only from here to the next load."""
        self.driver.execute_script(NOTE_ERRORS)

    def script_errors(self):
        return self.driver.execute_script("return sessionStorage.scriptErrors ?? ''").splitlines()


class Firefox:
    def __init__(self, home):
        self.home, self.log = home, home / "browser.log"

    @contextmanager
    def running(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr", "firefox", package="Firefox")
        options.add_argument("--headless")
        options.enable_bidi = True
        # The tests need only 127.0.0.1, and Firefox would call its makers.
        options.set_preference("network.dns.disabled", True)
        driver = program("geckodriver", package="geckodriver")
        with self.log.open("w") as log:
            service = webdriver.FirefoxService(driver, log_output=log, env=environment(self.home))
            with webdriver.Firefox(options, service) as self.driver:
                yield self

    def resize(self, width, height):
        """Its window does not go as narrow as a phone, but its viewport does."""
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )

    def watch_for_errors(self):
        """Its log has them all."""

    def script_errors(self):
        return re.findall("JavaScript error: http.*", self.log.read_text("utf-8", "replace"))
