"""Runs Shoal, and drives its pages in headless Chromium."""

import base64
import csv
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


def skip(reason):
    sys.exit(reason if os.environ.get("SHOAL_REQUIRE_BROWSER") == "1" else f"SKIPPED: {reason}")


try:
    from PIL import Image
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.support.ui import Select, WebDriverWait
except ImportError as error:
    skip(f"{error}; install python3-selenium and python3-pil")
if not (shutil.which("chromium") and shutil.which("chromedriver")):
    skip("install chromium and chromium-driver")

HERE = Path(__file__).parent


def shoal(*arguments, status=0):
    done = subprocess.run([os.environ["SHOAL"], *map(str, arguments)], capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


class PageTest(unittest.TestCase):
    """Every test fails if its pages log anything, or ask for anything but themselves."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.downloads = cls.folder / "downloads"
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for argument in (
            "--headless=new",
            "--no-sandbox",  # which cannot start as root
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--window-size=1200,1000",
        ):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(cls.downloads)}
        )
        cls.browser.get("about:blank")

    def setUp(self):
        self.opened = set()
        self.browser.get_log("performance")

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        asked = {e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in asked if not url.startswith(("data:", "blob:"))}, self.opened)

    def open(self, path):
        self.opened.add(path.as_uri())
        self.browser.get(path.as_uri())

    def until(self, condition):
        return WebDriverWait(self.browser, 60, poll_frequency=0.02).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.find_all(selector))[0]

    def find_all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def control(self, label):
        return self.browser.find_element("xpath", f"//label[starts-with(normalize-space(), '{label}')]/*[1]")

    def choose(self, label, text):
        Select(self.control(label)).select_by_visible_text(text)

    def press(self, text, within=None):
        (within or self.browser).find_element(
            "xpath", f".//*[self::button or self::summary][starts-with(., '{text}')]"
        ).click()

    def slide(self, label, value):
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.browser.execute_script(script, self.find(f"[aria-label={label}]"), value)

    def download(self, text, within=None):
        """Presses a button, and returns the bytes of the file that it gives."""
        self.press(text, within)
        file = self.until(lambda: [f for f in self.downloads.glob(f"*.{text.lower()}") if f.stat().st_size > 0])[0]
        content = file.read_bytes()
        file.unlink()
        return content

    def picture(self, index=0):
        url = self.browser.execute_script("return arguments[0].toDataURL()", self.find_all(".stage")[index])
        return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")
