"""From an edit in the workbench to new figures on the screen, in a real browser."""

import statistics
import sys
import time
from pathlib import Path

from timing import row

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))
from driving import chromium, serving

EDITS = 15
TARGET, SIMULATED_TARGET = "under 200 ms", "about 500 ms"
REAL = Path(__file__).parents[1] / "tests" / "systems" / "real"
SIMULATED = ("slow_new_high", "part-loss", "hot-in-the-last-dozen")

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
  field.onchange({target: field});
})"""
# The same, with the milliseconds until each estimate and until the last figures.
EDIT_AND_FOLLOW = """(bankroll) => new Promise((resolve) => {
  const answer = document.getElementById("answer"), field = document.getElementById("field-bankroll");
  const began = performance.now(), times = [];
  new MutationObserver((_, observer) => requestAnimationFrame(() => {
    times.push(performance.now() - began);
    if (answer.ariaBusy === "true") return;
    observer.disconnect();
    resolve(times);
  })).observe(document.getElementById("method"), {childList: true});
  field.value = bankroll;
  field.onchange({target: field});
})"""
HEAVY = """() => { for (const rounds of [4000, 5000]) fetch("api/analyze", {
  method: "POST", headers: {"Content-Type": "application/json"},
  body: JSON.stringify({system: "oscars-grind", options: {bankroll: 5000, rounds}}),
}).catch(() => {}); }"""


def measure(page, what, name, away, back, target=""):
    """Time the edit that comes back to the first reference case. The service keeps no answers."""
    times = []
    for _ in range(EDITS):
        page.evaluate(EDIT, [name, away])
        times.append(page.evaluate(EDIT, [name, back]))
        assert page.inner_text("[data-figure=goal]") == "79.60%"
    row(f"{what}, median (worst)", f"{statistics.median(times):.0f} ms ({max(times):.0f} ms)", target)


def measure_simulated(page, name, target=SIMULATED_TARGET):
    """Time edits of a file that has no exact answer."""
    page.set_input_files("#system-file", REAL / f"{name}.toml")
    page.wait_for_selector("#answer[aria-busy=true]")
    page.wait_for_selector("#answer[aria-busy=false]")
    edits = [page.evaluate(EDIT_AND_FOLLOW, str(bankroll)) for bankroll in range(2001, 2004)]
    assert page.inner_text("#method") == "Simulated"
    first, last = ([times[at] for times in edits] for at in (0, -1))
    timed = f"{statistics.median(first):.0f} ms ({max(first):.0f} ms)"
    row(f"{name}: first figures, median (worst)", timed, target)
    steps = statistics.median(map(len, edits)) - 1
    row(f"{name}: last figures", f"{statistics.median(last) / 1000:.1f} s, after {steps:.0f} estimates")


def main():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        began = time.perf_counter()
        with serving() as (address, _):
            page.goto(address)
            page.wait_for_selector("#headline-ahead")
            row("From starting the server to the first figures", f"{time.perf_counter() - began:.1f} s")
            page.wait_for_timeout(8000)  # for the other workers to start
            measure(page, "A choice to new figures", "when_short", "stop", "all-in", TARGET)
            measure(page, "A typed amount to new figures", "goal", "1100", "1200", TARGET)
            page.evaluate(HEAVY)
            measure(page, "A choice, beside two heavy requests", "when_short", "stop", "all-in")
            page.reload()  # which abandons them
            for name, value in {"goal": "", "unit": "1", "bankroll": "1999"}.items():
                page.fill(f"#field-{name}", value)
                page.keyboard.press("Enter")
            page.wait_for_timeout(5000)
            for name in SIMULATED:
                measure_simulated(page, name)


if __name__ == "__main__":
    main()
