"""From an edit in the workbench to new figures on the screen, in a real browser."""

import statistics
import sys
import time
from pathlib import Path

from timing import row

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))
from driving import chromium, serving

EDITS = 15
TARGET = "under 200 ms"

# Sets a field, and resolves with the milliseconds until the frame that shows the new answer.
EDIT = """([name, value]) => new Promise((resolve) => {
  const answer = document.getElementById("answer"), field = document.getElementById(`field-${name}`);
  const began = performance.now();
  new MutationObserver((_, observer) => {
    if (answer.ariaBusy === "true") return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - began));
  }).observe(answer, {attributeFilter: ["aria-busy"]});
  field.value = value;
  field.dispatchEvent(new Event(field.tagName === "SELECT" ? "change" : "input"));
})"""
HEAVY = """() => { for (const rounds of [4000, 5000]) fetch("api/analyze", {
  method: "POST", headers: {"Content-Type": "application/json"},
  body: JSON.stringify({system: "oscars-grind", options: {bankroll: 5000, rounds}}),
}).catch(() => {}); }"""


def measure(page, what, name, away, back, target=""):
    """Time the edit that comes back to the first reference case. The server keeps no answers."""
    times = []
    for _ in range(EDITS):
        page.evaluate(EDIT, [name, away])
        times.append(page.evaluate(EDIT, [name, back]))
        assert page.inner_text("[data-figure=goal]") == "79.60%"
    row(f"{what}, median (worst)", f"{statistics.median(times):.0f} ms ({max(times):.0f} ms)", target)


def main():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        began = time.perf_counter()
        with serving() as (address, _):
            page.goto(address)
            page.wait_for_selector("#headline-ahead")
            row("From starting the server to the first figures", f"{time.perf_counter() - began:.1f} s")
            page.wait_for_timeout(3000)  # for the other workers to start
            measure(page, "A choice to new figures", "when_short", "stop", "all-in", TARGET)
            measure(page, "A typed amount to new figures", "goal", "1100", "1200", TARGET)
            page.evaluate(HEAVY)
            measure(page, "A choice, beside two heavy requests", "when_short", "stop", "all-in")


if __name__ == "__main__":
    main()
