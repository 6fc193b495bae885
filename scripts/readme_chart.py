"""Draw the README's chart: .venv/bin/python scripts/readme_chart.py"""

from pathlib import Path

import wagerlab

TARGET = Path(__file__).parent.parent / "docs" / "images" / "martingale.png"


def main() -> None:
    result = wagerlab.analyze("martingale", bankroll=1000, unit=5, table_max=500, seed=1)
    TARGET.parent.mkdir(exist_ok=True)
    result.plot("fan", "final").savefig(TARGET, dpi=130, metadata={"Software": None})
    print(f"Wrote {TARGET}: ahead {result.ahead.value:.1%}, bust {result.bust.value:.1%} ({result.method})")


if __name__ == "__main__":
    main()
