"""The static site in Chromium, beside its targets. Set WAGERLAB_SITE to measure a build that you have."""

import gzip
import json
import os
import tempfile
from base64 import b64encode
from pathlib import Path

import psutil
from timing import best_of, row
from web import REAL, SIMULATED, measure, measure_simulated  # which also makes `driving` known

from wagerlab.workbench.service import handle

from driving import built_site, chromium, hosting  # isort: skip

# Notes the milliseconds from the start of a visit until each thing is first on the page.
WATCH = """window.seen = {};
new MutationObserver(() => {
  for (const part of [".felt .chip", "#notices progress", "#headline-ahead"])
    if (document.querySelector(part)) seen[part] ??= performance.now();
}).observe(document, {childList: true, subtree: true});"""
ASK = """async (body) => {
  const {ask} = await import(new URL("../api.js", document.querySelector("script").src));
  const began = performance.now();
  await ask("worst", JSON.parse(body));
  return (performance.now() - began) / 1000;
}"""


def visit(page, address, what, target):
    page.goto(address)
    page.wait_for_selector("#headline-ahead", timeout=120_000)
    seen = {part: f"{ms / 1000:.1f} s" for part, ms in page.evaluate("seen").items()}
    row(f"{what}: the felt; progress", f"{seen['.felt .chip']}; {seen['#notices progress']}", "within 1 s")
    row(f"{what}: the first answer", seen["#headline-ahead"], target)


def compare_speed(page, name):
    """Time one simulation, from its request to its answer, in the page and in this process."""
    upload = {"name": "a.toml", "content": b64encode((REAL / f"{name}.toml").read_bytes()).decode()}
    draft = json.loads(handle("open", json.dumps(upload)))["answer"]["draft"]
    body = json.dumps({"system": draft, "options": {"bankroll": 100_000, "rounds": 2000, "table_max": 500}})
    there = min(page.evaluate(ASK, body) for _ in range(4))
    here = best_of(4, lambda: json.loads(handle("worst", body))["answer"])
    row(f"{name}: simulation, to one desktop core", f"{here / there:.2f}", "0.5 or more")


def renderer_megabytes():
    """Return the most memory that the tab's process has held. Linux only."""
    tabs = [
        child for child in psutil.Process().children(True) if "--type=renderer" in " ".join(child.cmdline())
    ]
    lines = [line for tab in tabs for line in Path(f"/proc/{tab.pid}/status").read_text().splitlines()]
    return max(int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM"))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        site = built_site(Path(scratch))
        sent = sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file())
        row("The whole site, compressed", f"{sent / 1e6:.1f} MB", "at most 15 MB")
        with hosting(site) as address, chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.add_init_script(WATCH)
            page.wait_for_timeout(2000)  # for the browser's own start to end
            visit(page, address, "A first visit", "within 6 s")
            page.wait_for_function("() => navigator.serviceWorker.controller")
            row("The tab's memory on a first visit", f"{renderer_megabytes():.0f} MB", "under 500 MB")
            page.goto("about:blank")
            page.wait_for_timeout(2000)
            visit(page, address, "A later visit", "within 3 s")
            measure(page, "An exact edit", "when_short", "stop", "all-in", "250 ms")
            for name, value in {"goal": "", "unit": "1", "bankroll": "1999"}.items():
                page.fill(f"#field-{name}", value)
                page.keyboard.press("Enter")
            for name in SIMULATED:
                measure_simulated(page, name, "600 ms")
                compare_speed(page, name)
            row("The tab's memory at its most", f"{renderer_megabytes():.0f} MB", "under 500 MB")
    row("The machine's load meanwhile, with this benchmark's", f"{os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
