"""Takes docs/images/workbench.png. Run it as `.venv/bin/python scripts/screenshot.py`."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def main():
    sys.path.insert(0, str(ROOT / "tests"))
    from web.driving import chromium, serving

    with serving() as (address, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 908})
        page.goto(address)
        page.select_option("#field-kind", "dalembert")
        page.fill("#field-goal", "1500")
        page.fill("#field-rounds", "60")
        for bet in ("corner 16-17-19-20", "dozen 3"):
            page.click(f'[data-bet="{bet}"]')
        page.wait_for_selector('[data-chip="dozen 3"]')
        page.wait_for_selector("#answer[aria-busy=false]")
        page.mouse.move(0, 0)
        page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        page.screenshot(path=ROOT / "docs" / "images" / "workbench.png", animations="disabled")


if __name__ == "__main__":
    main()
