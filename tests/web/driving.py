"""Starting the real server and the system's Chromium, for tests, the benchmark and the screenshot."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

NO_BROWSER = "The browser tests need Chromium or Chrome on PATH (Debian: apt-get install chromium)."
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = (
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def serving(port="0", **popen):
    """Yield the address of `wagerlab web` on a port or any free one, and its process."""
    command = [sys.executable, "-m", "wagerlab", "web", "--port", port, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0], process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not (path := find_chromium()):
        sys.exit(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*_OFFLINE, "--disable-gpu"])
