"""Takes docs/images/workbench.png. Run it as `.venv/bin/python scripts/screenshot.py`."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def main():
    sys.path.insert(0, str(ROOT / "tests"))
    from web.driving import chromium, serving

    with serving() as (address, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 1072})
        page.goto(address)
        page.fill("#field-unit", "1")
        page.fill("#field-rounds", "60")
        page.keyboard.press("Enter")
        page.set_input_files("#system-file", ROOT / "tests" / "systems" / "real" / "ladder-by-pocket.toml")
        page.wait_for_selector('[data-chip="dozen 2"]')
        page.fill("#name", "Two dozens, up a ladder")
        page.fill("#field-goal", "+50")
        page.fill("#field-bankroll", "300")
        page.keyboard.press("Enter")
        page.wait_for_selector("#answer[aria-busy=false]", timeout=120_000)
        page.mouse.move(0, 0)
        page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        page.screenshot(path=ROOT / "docs" / "images" / "workbench.png", animations="disabled")


if __name__ == "__main__":
    main()
