"""Takes workbench.png and craps.png in docs/images. Run it as `.venv/bin/python scripts/screenshot.py`."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def roulette(page):
    page.fill("#field-unit", "1")
    page.fill("#field-rounds", "60")
    page.keyboard.press("Enter")
    page.set_input_files("#system-file", ROOT / "tests" / "systems" / "real" / "ladder-by-pocket.toml")
    page.wait_for_selector('[data-chip="dozen 2"]')
    page.fill("#name", "Two dozens, up a ladder")
    page.fill("#field-goal", "+50")
    page.fill("#field-bankroll", "300")
    page.keyboard.press("Enter")


def craps(page):
    page.select_option("#field-game-choice", "craps-table")
    page.click("#systems")
    page.click("#examples >> text=Three-point Molly")
    page.click("#watch-toggle")
    page.wait_for_selector("#watch-last")
    for played, roll in enumerate(("6", "5", "8", "11"), 1):
        page.select_option("#watch-choose", roll)
        page.wait_for_selector(f"#watch-last:has-text('Roll {played}')")


def main():
    sys.path.insert(0, str(ROOT / "tests"))
    from web.driving import chromium, serving

    with serving() as (address, _), chromium() as browser:
        for name, arrange, height in (("workbench", roulette, 1190), ("craps", craps, 960)):
            page = browser.new_page(viewport={"width": 1440, "height": height})
            page.set_default_timeout(120_000)
            page.goto(address)
            arrange(page)
            page.wait_for_selector("#answer[aria-busy=false]")
            page.mouse.move(0, 0)
            page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
            page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png", animations="disabled")


if __name__ == "__main__":
    main()
