"""What record.py asks a release. The tests ask what was recorded, so this may change with the product."""

import base64
import random

_CHANCE = random.Random(1)
_POCKETS = [int(_CHANCE.random() * 37) for _ in range(300)]

FILES = {
    "spins.txt": " ".join(map(str, _POCKETS)),
    "log.csv": "table,number\n" + "".join(f"A,{n}\n" for n in [*_POCKETS[:60], "oops", 37, *_POCKETS[60:90]]),
    "ladder.toml": 'bets = { "column 1" = 1, "column 3" = 1 }\nprogression = [1, 2, 4, 7]\nback = 1\n'
    'at_end = "stay"\n',
    "line.toml": 'bets = ["red", "odd"]\n'
    'progression = { name = "labouchere", line = [1, 2], repeat = false }\n',
    "climb.toml": 'bets = { tiers = 0.5 }\nprogression = "fibonacci"\nadvance = "win"\n',
    "watch.toml": 'bets = "low"\nprogression = "martingale"\n'
    'wait = { hits = 2, on = "high", again = "bet" }\n',
    "follow.toml": 'bets = ["opposite parity", "finale previous", "previous street"]\nprogression = [1, 2]\n',
    "paper.toml": """reset_on = "cycle profit"
[stages.watch]
bets = { even = 1 }
paper = true
loss = { after = 2, go = "play" }
[stages.play]
bets = { even = 2, "0" = 0.25 }
win = { add = -1 }
loss = [{ multiply = 1.5, max = 6 }, { after = 5, leave = true }]
[stages.spare]
bets = {}
""",
    "players.py": """from wagerlab import higher_lower
from wagerlab.roulette import Bet, Player


class Doubler(Player):
    def __init__(self, table, patience=6):
        super().__init__(table)
        self.patience, self.losses = patience, 0

    def playing(self):
        return self.losses < self.patience

    def place_bets(self):
        self.table.place_bet(Bet(self.setup.unit * 2**self.losses, self.table.outcome("red")))

    def win(self, bet):
        self.losses = 0

    def lose(self, bet):
        self.losses += 1


class Follower(Player):
    last = "0"

    def place_bets(self):
        self.table.place(self.last, 2 if self.bankroll < 95 or self.rounds_left < 3 else 1)

    def observe(self, spin):
        self.last = spin.pocket


class Whim(Player):
    def place_bets(self):
        self.table.place("red" if self.rng.random() < 0.5 else "dozen 2", 1 + int(3 * self.rng.random()))


class Daring(higher_lower.Player):
    def guess(self, turn):
        return "higher" if turn.card.rank < 8 else "lower"

    def bet(self, turn):
        return turn.max_bet if turn.card.rank in (1, 13) else turn.min_bet
""",
}

# Every built-in and every example is added to these.
SIMULATIONS = [
    *(
        f"martingale --bankroll 40 --wheel {wheel} --zero-rule {rule}"
        for wheel in ("european", "triple-zero")
        for rule in ("la-partage", "en-prison", "en-prison-lost")
    ),
    *(f"martingale --table-max 6 --over-max {rule}" for rule in ("cap", "reset", "stop")),
    *(f"grand-martingale --bankroll 20 --when-short {rule}" for rule in ("stop", "all-in", "reset")),
    "dalembert --wheel american --zero-rule surrender --on odd --unit 2.5 --goal +15 --stop-loss 30",
    "flat --wheel no-zero --on 'split 17-20' --unit 0.35",
    "flat --bankroll 5 --goal 10 --rounds unlimited",
    "martingale --on orphelins --table-limit 22 --when-short all-in --bankroll 60",
    "proportional --set fraction=10% --table-min 8 --table-max 12",
    "fibonacci --set back=all --on 'dozen 3'",
    "labouchere --set line=1,2,3 --set repeat=false",
    "bold --on 17 --goal 400",
    "ladder.toml --table-max 5",
    "line.toml --zero-rule en-prison",
    "climb.toml",
    "watch.toml --wheel american",
    "follow.toml --rounds 10",
    "paper.toml --zero-rule la-partage --rounds 15",
    "players.py:Doubler --set patience=4 --unit 3",
    "players.py:Follower --rounds 10",
    "players.py:Whim",
    "players.py:Daring --cards 4",
    "computer --cards 6 --bankroll 25 --goal 60 --stop-loss 12 --seed -5",
    "martingale --seed 18446744073709551615",
]
# Too many sessions for the plain loop, and enough to be split into batches and between workers.
LARGE_SIMULATIONS = [
    "martingale --on red --bankroll 1000 --unit 10 --table-max 500 --goal 1200 --rounds 200 --workers 2",
]
# The command that each example suggests is added to these.
ANALYSES = [
    "martingale --on red --bankroll 1000 --unit 10 --table-max 500 --goal 1200 --rounds 200",
    "dalembert --bankroll 50 --goal +20 --stop-loss 30 --rounds 30 --zero-rule en-prison",
    "martingale --bankroll 30 --rounds 20 --table-max 8 --over-max reset --when-short all-in",
    "flat --bankroll 5 --goal 10 --rounds unlimited",
    "players.py:Doubler --set patience=3 --rounds 10",
    "players.py:Daring --cards 3",
    "random --rounds 10 --sessions 100 --seed 3 --workers 1",
]

_SESSION = "--wheel american --zero-rule la-partage --on red --unit 2 --bankroll 30 --goal 40 --stop-loss 20"
_TABLE = "--table-min 2 --table-max 8 --table-limit 9 --over-max reset --when-short all-in"
_SEEDED = "--sessions 50 --seed 1 --workers 1"
BOUNDED = "analyze bold --on 17"

# Each command line, and the paths at which its values are pinned beside its keys.
DOCUMENTS = {
    "analyze flat": ["format", "command", "setup"],
    f"analyze fibonacci --game roulette --set back=1 --rounds 6 {_SESSION} {_TABLE} --exact": [
        "setup",
        "fan",
    ],
    BOUNDED: [],
    f"analyze random --rounds 5 {_SEEDED}": [],
    "analyze computer --cards 2": ["setup"],
    "analyze paper.toml --on red --rounds 3": [],
    f"simulate martingale --rounds 6 {_SESSION} {_TABLE} {_SEEDED}": ["format", "command", "method", "setup"],
    "simulate examples/three-strikes.toml --trace --seed 4 --rounds 12": ["trace", "session"],
    "simulate martingale --trace --seed 2 --rounds 20 --zero-rule en-prison --wheel triple-zero": ["trace"],
    "simulate computer --trace --seed 1 --cards 3": ["trace", "session"],
    "compare flat martingale --rounds 6 --goal +4 --vary unit=1,2 --vary bankroll=10..20:10 --workers 1": [
        "vary",
        "results.*.varied",
        "results.*.label",
        "results.*.figures.final.value",
    ],
    f"compare flat random --rounds 4 {_SEEDED}": ["results.*.figures.final.value"],
    "compare flat --rounds 4 --vary goal=50,104 --workers 1": [],
    "bankroll martingale --risk 5% --rounds 12 --workers 1": ["bankroll", "figures.bust.value"],
    f"bankroll random --risk 20% --rounds 4 {_SEEDED}": [],
    "solve roulette --bankroll 7 --goal 12 --rounds 4 --on any --full": ["figures", "bold.goal"],
    "solve roulette --bankroll 5 --goal 12 --rounds unlimited --table-max 3": ["figures"],
    "solve higher-lower --cards 2": ["figures", "first_moves", "first_moves_beat"],
    "solve higher-lower --cards 3 --beat 60": ["figures", "first_moves"],
    "systems": [],  # the values of each built-in are added
    "bets": ["pockets", "call_bets", "bets.17", "bets.red", "bets.corner 0-1-2-3"],
    "bets --wheel american --zero-rule en-prison": ["pockets", "bets.top line", "bets.odd"],
    "backtest martingale spins.txt --rounds 40 --goal +15 --trace --seed 1 --workers 1": [
        "figures",
        "net",
        "sessions",
        "unfinished",
    ],
    "backtest flat log.csv --column number --double-zero 37 --newest-first --rounds 20 --seed 1": [
        "net",
        "sessions",
    ],
    "spins spins.txt": ["wheel", "count", "hits.*.hits", "bias.chi_square", "streaks.*.longest"],
    "spins log.csv --column 2 --double-zero 37 --oldest-first --wheel american": ["count", "reading.last"],
}

_OPTIONS = {
    "wheel": "american",
    "zero_rule": "la-partage",
    "on": "red",
    "unit": 2,
    "bankroll": 30,
    "rounds": 6,
    "goal": "+10",
    "stop_loss": 20,
    "table_min": 2,
    "table_max": 8,
    "table_limit": 9,
    "over_max": "reset",
    "when_short": "all-in",
}
_KEYWORDS = ", ".join(f"{name}={value!r}" for name, value in _OPTIONS.items())
_FLAT = "wagerlab.analyze('flat', rounds=2"
_MATCH = "higher_lower.Match(2, higher_lower.deal(1))"
_MOVE = f"{_MATCH}.play('higher', 10)"
_GAME = "roulette.Game(roulette.Wheel('european', seed=1), table := roulette.Table('european'))"

OBJECTS = [
    f"wagerlab.analyze('martingale', game='roulette', {_KEYWORDS})",
    "wagerlab.analyze({'bets': {'dozen 1': 1}, 'progression': [1, 1, 2]}, rounds=3)",
    "wagerlab.analyze(higher_lower.Computer, game='higher-lower', cards=2)",
    f"{_FLAT}).final",
    "wagerlab.analyze('james-bond', on='red', rounds=1).notes[0]",
    f"wagerlab.simulate('fibonacci', set='back=1', sessions=20, seed=1, workers=1, {_KEYWORDS})",
    f"wagerlab.trace('martingale', seed=1, {_KEYWORDS})",
    "wagerlab.trace(roulette.Passenger57, seed=1, rounds=2)",
    "wagerlab.trace('computer', seed=1, cards=2)",
    "wagerlab.compare('flat', 'paroli', vary={'unit': [1, 2]}, rounds=3, workers=1)",
    "wagerlab.bankroll('flat', risk=0.05, rounds=6, workers=1)",
    "wagerlab.solve('roulette', bankroll=4, goal=8, rounds=3, on='any', full=True)",
    "wagerlab.solve('higher-lower', cards=2)",
    "wagerlab.solve('higher-lower', cards=2, beat=50)",
    "wagerlab.systems()",
    "wagerlab.bets()",
    "wagerlab.backtest('flat', 'spins.txt', rounds=20, trace=True, seed=1, workers=1)",
    "wagerlab.spins('spins.txt')",
    f"wagerlab.hint({_MATCH}.turn)",
    f"wagerlab.review([{_MOVE}])[0]",
    "wagerlab.InputError('Too large.', 'goal')",
    "roulette.Wheel('european')",
    "roulette.Wheel('european').bin(17)",
    "roulette.Wheel('european').outcome('red')",
    "roulette.Bet(5, roulette.Wheel('european').outcome('red'))",
    "roulette.Table('european')",
    "roulette.Passenger57(roulette.Table('european'))",
    "roulette.Passenger57(roulette.Table('european')).setup",
    _GAME,
    f"{_GAME}.cycle(roulette.Passenger57(table))",
    "higher_lower.Card(rank=1, suit=2)",
    "higher_lower.Computer()",
    "higher_lower.Tally()",
    _MATCH,
    f"{_MATCH}.turn",
    _MOVE,
]


def _ask(route, body=None, *values):
    return {"route": route, "values": values} | ({} if body is None else {"body": body})


def _upload(name, text=None):
    return {"name": name, "content": base64.b64encode((text or FILES[name]).encode()).decode()}


_LIST = {
    "format": 1,
    "name": "A list",
    "description": "Every key of the short form.",
    "bets": [["red", 1], ["17", 0.5]],
    "progression": [1, 2, 4],
    "advance": "loss",
    "back": 1,
    "at_end": "stay",
    "wait": {"hits": 1, "on": [["black", 1]], "again": "never"},
    "reset_on": "new high",
}
_LINE = {"bets": [["odd", 1]], "progression": {"name": "labouchere", "line": [1, 2], "repeat": False}}
_STAGES = {
    "stages": [
        {"name": "watch", "bets": [["red", 1]], "paper": True, "loss": [{"go": "play", "reset": True}]},
        {
            "name": "play",
            "bets": [["other dozens", 1]],
            "win": [{"add": 1, "max": 3}],
            "loss": [{"multiply": 2}, {"after": 2, "leave": True}],
            "push": [{"go": "watch"}],
        },
    ]
}
_SHORT = {"rounds": "5", "goal": ""}
_FINAL = "figures.final.value"
_READING = {"column": "number", "sheet": None, "double_zero": "37", "wheel": "american", "newest_first": True}
_LIMITS = {
    name: str(_OPTIONS[name]) for name in _OPTIONS if name.startswith(("wheel", "zero", "bank", "table"))
}

# Each list is sent in order.
REQUESTS = {
    "felt": [
        _ask("GET catalog", None, "defaults"),
        _ask("GET wheels/european"),
        _ask("GET wheels/american"),
        _ask(
            "POST felt", {"bets": [["red", 1], ["voisins", 2], ["previous dozen", 1]], "options": {"unit": 2}}
        ),
    ],
    "analyze": [
        _ask("POST analyze", {"system": "martingale", "options": _OPTIONS}, _FINAL, "start", "goal"),
        *(_ask("POST analyze", {"system": s, "options": _SHORT}, _FINAL) for s in (_LIST, _LINE, _STAGES)),
        _ask("POST report", {"system": "flat", "options": {"rounds": "2"}}),
    ],
    "files": [
        *(_ask("POST open", _upload(name), "draft") for name in FILES if name.endswith(".toml")),
        _ask("POST file", {"system": _LIST}),
        _ask("POST file", {"system": _STAGES, "options": _SHORT}),
        _ask("POST backtest", {"system": "flat", "options": _SHORT, "file": _upload("a.txt", "1 2 3 0 5 6")}),
        _ask(
            "POST backtest",
            {"system": _LINE, "options": _SHORT, "file": _upload("log.csv"), "reading": _READING},
            "course",
        ),
    ],
    "tables": [
        _ask("POST tables", {}),
        _ask("POST tables", {"options": _LIMITS, "seed": "1"}, "bankroll"),
        _ask("POST tables/{key}", {"do": "place", "bets": "2 red, 2 on 17"}),
        *(_ask("POST tables/{key}", {"do": do}) for do in ("double", "undo")),
        _ask("POST tables/{key}", {"do": "spin"}, "spin.pocket", "bankroll"),
        *(_ask("POST tables/{key}", {"do": do}) for do in ("repeat", "clear")),
        _ask("GET tables/{key}", None, "recent", "spins"),
    ],
    "matches": [
        _ask("POST matches", {"cards": "2", "seed": "7"}, "turn"),
        _ask("POST matches/{key}/hint", {}, "guess", "bet"),
        _ask("POST matches/{key}", {"guess": "higher", "bet": "10"}, "turn"),
        _ask("POST matches/{key}", {"guess": "lower", "bet": "15"}, "result", "tally"),
        _ask("POST matches/{key}/review", {}),
        _ask("GET matches/{key}"),
        _ask("POST matches/{key}/again", {"cards": 3}, "turn"),
    ],
    "refusals": [
        _ask("POST analyze", {"system": "flat", "options": {"goal": "5"}}, "errors.*.field"),
        _ask("POST analyze", {"system": {"bets": [["dozn 1", 1]]}}),
        _ask("GET tables/gone"),
    ],
}
