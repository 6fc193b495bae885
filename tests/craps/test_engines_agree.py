"""Every engine against the plain loop, where bets stay on the table or grow within a round."""

from random import Random

import pytest
from games.test_rule_kernel_on_games import finished_alike, the_table_agrees

import wagerlab
from wagerlab.betting.built_ins import progressions
from wagerlab.craps.bets import NAMED
from wagerlab.roulette import Player

BETS = [*map(str, NAMED), "inside", *map(str, NAMED[:8]), "pass", "come", "come", "dont-come"]
CONDITIONS = [
    *("point on", "point off", "seven out", "point made", "new shooter", "hit 6", "miss 7", "hit", "loss"),
    *(
        "won come",
        "won place 6",
        "lost pass",
        "lost (come or place 8)",
        "won (field or pass)",
        "come points < 2",
        "dont-come points > 0",
    ),
    *("point = 6 or point = 8", "shooters >= 1", "gap(7) > 3", "wagered > 40", "hit hard 8", "profit < 0"),
]
SET_UPS = [
    *({}, {"goal": "+15"}, {"when_short": "all-in"}, {"when_short": "reset"}, {"shooters": 2}),
    *({"table_max": 3, "table_min": 2}, {"table_limit": 7}, {"table_max": 2, "over_max": "reset"}),
    *({"stop_loss": 20, "hard_stop": True}, {"trailing_stop": 12}, {"table_limit": 9, "over_max": "stop"}),
    *({"house": {"working": True, "odds": 2}}, {"house": {"field-12": 3, "odds": 0}}),
]


def system_for(rng):
    bets = {}
    for bet in rng.sample(BETS, rng.randint(1, 6)):
        units = rng.choice([2, 3, 2.05, 11, "2 + come points"])
        bets[bet] = rng.choice([units, {"units": units, "if": rng.choice(CONDITIONS)}])
    action = rng.choice([{"add": 1}, {"restart": True}, {"multiply": 2}])
    return {
        "bets": bets,
        "rules": [{"if": rng.choice(CONDITIONS), "continue": True, **action}],
        **rng.choice([{}, {"progression": rng.choice(sorted(progressions()))}]),
        **rng.choice([{}, {}, {"wait": {"misses": 1, "on": rng.choice(["pass", "field", "place 6"])}}]),
    }


def test_any_file_at_the_craps_table():
    finished = tables = 0
    for rng in map(Random, range(40)):
        options = {"game": "craps-table", "rounds": 30, "bankroll": rng.choice([25, 300])}
        options |= rng.choice(SET_UPS) | rng.choice(SET_UPS)
        finished += finished_alike(system := system_for(rng), options)
        tables += the_table_agrees(system, options)
    assert finished == 160 and tables > 35


class Molly(Player):
    def place_bets(self):
        self.table.place("pass line", 10)
        if len(self.table.come_points) < 2:
            self.table.place("come", 10)
        self.table.place("pass odds", 20)
        self.table.place("come odds", 20)


@pytest.mark.parametrize("stops", [{"goal": 130}, {"stop_loss": 50, "hard_stop": True}, {"shooters": 1}])
def test_a_class_plays_as_its_file_does_on_every_engine(stops):
    options = {"game": "craps-table", "rounds": 12, "sessions": 300, "seed": 5, "workers": 1, **stops}
    runs = [wagerlab.simulate(Molly, engine=engine, **options) for engine in ("python", "compiled")]
    runs.append(wagerlab.simulate("examples/craps/three-point-molly.toml", **options))
    assert [run.engine for run in runs] == ["python", "compiled", "compiled"]
    for name in ("goal", "bust", "final", "wagered", "rounds", "lowest", "largest_bet", "drawdown"):
        assert len({getattr(run, name).value for run in runs}) == 1


@pytest.mark.parametrize(
    "stops", [{"shooters": 2}, {"stop_loss": 50, "hard_stop": True}, {"trailing_stop": 70, "hard_stop": True}]
)
def test_an_exact_answer_with_stops_is_what_sessions_come_to(stops):
    options = {"game": "craps-table", "bankroll": 90, "goal": 140, "rounds": 30, **stops}
    exact = wagerlab.analyze("examples/craps/pass-with-odds.toml", exact=True, **options)
    played = wagerlab.simulate("examples/craps/pass-with-odds.toml", sessions=200_000, seed=2, **options)
    for name in ("goal", "bust", "time", "final", "wagered", "rounds", "ahead", "short", "before_stop"):
        sampled = getattr(played, name)
        assert abs(getattr(exact, name).value - sampled.value) <= sampled.high - sampled.low
