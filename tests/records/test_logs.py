"""Logs of other games, as their players keep them."""

import io
import json
import re
from random import Random

import pytest

import wagerlab
from wagerlab.core.errors import InputError
from wagerlab.questions.backtest.draws import notations_for
from wagerlab.questions.run import Run
from wagerlab.records.reading import read_results
from wagerlab.roulette import Player

CHANCE = Random(5)
SHOE = CHANCE.choices(["banker", "player", "tie"], [46, 45, 9], k=60)
DICE = [(CHANCE.randint(1, 6), CHANCE.randint(1, 6)) for _ in range(60)]
CRASHES = [f"{max(1, int(99 / CHANCE.random()) / 100):.2f}" for _ in range(60)]
PAIRS, TOTALS = [f"{a}-{b}" for a, b in DICE], [str(a + b) for a, b in DICE]
LETTERS = "".join(hand[0].upper() for hand in SHOE)


def read(game, source, **options):
    source = io.StringIO(source) if isinstance(source, str) else source
    return read_results(source, notations_for(Run.of("flat", None, {"game": game})), **options)


def lines(template, items, header=""):
    """Return a line for each item. The template may also use its number `n`, a time `t` and a `bet`."""
    chance = Random(1)
    rows = (
        template.format(
            item, n=n + 1, t=f"21:{n:02}", bet=chance.choice([5, 10, 10, 20]), side=chance.choice(SHOE)
        )
        for n, item in enumerate(items)
    )
    return "\n".join([header] * bool(header) + list(rows)) + "\n"


def in_rows(items, width, gap):
    return [gap.join(items[at : at + width]) for at in range(0, len(items), width)]


SHOES = [
    LETTERS,
    LETTERS.lower(),
    *("\n".join(in_rows(LETTERS, width, gap)) for width in (1, 2, 3, 7) for gap in ("", " ", ",", "\t", "-")),
    "\n".join(in_rows(SHOE, 2, ", ")),
    lines("Shoe {n}: {}", in_rows(LETTERS, 20, "")),
    lines("Shoe {n} {}", in_rows(LETTERS, 12, ",")),
    lines("Shoe {n}\n{}\n", in_rows(LETTERS, 20, " "), "Baccarat at the Lakeside, 4 March 2026"),
    lines("{n},{}", in_rows(LETTERS, 12, ""), "shoe,results"),
    lines("{n},{}", map(str.title, SHOE), "Round,Result"),
    lines("{n};{side};{};{bet}", SHOE, "Hand;My bet;Winner;Stake"),
    lines("{n},7,3,{}", LETTERS, "Round,Banker,Player,Winner"),
    lines("{}", SHOE, "Result") + "\nTotals\nBanker 31\nPlayer 24\nTie 5\n",
    lines("{n},{}", SHOE, "Friday\n\nRound,Result") + "Total,60\n",
    lines("{}", LETTERS) + "Banker: 31\nTie: 4",
    *(lines(template, SHOE) for template in ("{n} {}", "{n}. {}", "{n},{}", "{t} {}", "{} wins", "{} 8-5")),
    lines("{n} {}", in_rows(LETTERS, 7, " ")),
    lines("{}8", LETTERS),
    lines("{} (natural)", SHOE),
    LETTERS.translate(str.maketrans("BPT", "庄闲和")),
    json.dumps(SHOE),
    json.dumps({"table": 3, "hands": [{"id": n, "result": {"winner": hand}} for n, hand in enumerate(SHOE)]}),
    json.dumps([{"shoe": 1, "results": SHOE[:30]}, {"shoe": 2, "results": SHOE[30:]}]),
    lines("{t},{}", SHOE, "time,result").replace("time,result\n", "time,result\n", 1),
    "time,result\n" + "\n".join(reversed(lines("{t},{}", SHOE).split())),
    "newest first\n" + LETTERS[::-1],
    SHOE,
]
ROLLS = [
    *(lines(f"{{0[0]}}{gap}{{0[1]}}", DICE) for gap in ("-", " ", ",", "", "+", "/", "\t", ";", " + ")),
    *("\n".join(in_rows(PAIRS, width, gap)) for width in (2, 3, 60) for gap in (" ", ", ")),
    " ".join(PAIRS).replace("-", ""),
    lines("({0[0]}, {0[1]})", DICE),
    lines("{t},{0[0]}.0,{0[1]}.0", DICE, "time,first,second") + "22:00,3,",
    lines("{n},{0[0]},{0[1]}", DICE),
    lines("{n} {0[0]} {0[1]}", DICE),
    lines("{n},{0[0]},{0[1]},{bet}", DICE, "roll,die 1,die 2,bet"),
    lines("Shooter {n}: {}", in_rows(PAIRS, 7, " ")),
    *(
        lines(template, [(a, b, a + b) for a, b in DICE], header)
        for template, header in [
            ("{0[0]},{0[1]},{0[2]}", "d1,d2,total"),
            ("{0[0]},{0[1]},{0[2]}", ""),
            ("{0[0]}+{0[1]}={0[2]}", ""),
            ("{0[2]} ({0[0]}-{0[1]})", ""),
            ("{n},{0[0]}-{0[1]},{0[2]}", "roll,dice,total"),
        ]
    ),
    " ".join(PAIRS).replace("-", "").translate(str.maketrans("123456", "⚀⚁⚂⚃⚄⚅")),
    json.dumps(DICE),
    json.dumps([{"n": n, "dice": roll} for n, roll in enumerate(DICE)]),
    json.dumps({"rolls": [{"die1": a, "die2": b} for a, b in DICE]}),
    DICE,
]
SUMS = [
    *("\n".join(in_rows(TOTALS, width, gap)) for width in (1, 2, 3, 7) for gap in (" ", ",")),
    lines("{n},{}", TOTALS, "Roll,Total"),
    lines("{n},{}", TOTALS),
    lines("{n}: {}", TOTALS),
    lines("{t}\t{}\t{bet}", TOTALS, "time\troll\tbet"),
    lines("Shooter {n}\n{}", in_rows(TOTALS, 7, " ")),
    " ".join(TOTALS).replace("11", "yo").replace("7", "7 out"),
    list(map(int, TOTALS)),
    list(map(float, TOTALS)),
]
MULTIPLIERS = [
    *(lines(template, CRASHES) for template in ("{}", "{}x", "x{}", "{} ×", "{n} {}", "{n},{}x", "{t} {}x")),
    *("\n".join(in_rows(CRASHES, width, gap)) for width in (2, 60) for gap in (" ", ",", "x, ")),
    lines("{}", CRASHES).replace(".", ","),
    lines("{n};{}", CRASHES, "Runde;Multiplikator").replace(".", ","),
    lines("90{n:03},ab{bet}f,{},{bet}.00,2.00", CRASHES, "game id,hash,crash point,bet,cashout"),
    lines("90{n:03},{},{bet}", CRASHES),
    lines("{n},{}", CRASHES, "round,result") + ",245.17\n",
    json.dumps({"data": [{"id": n, "crashPoint": at} for n, at in enumerate(CRASHES)]}),
]


@pytest.mark.parametrize(
    ("game", "sources", "expected"),
    [
        ("baccarat", SHOES, SHOE),
        ("craps-table", ROLLS, PAIRS),
        ("craps-table", SUMS, TOTALS),
        ("crash", MULTIPLIERS, [f"{at}x" for at in CRASHES]),
    ],
    ids=["hands", "dice", "totals", "multipliers"],
)
def test_every_layout_gives_the_same_results(game, sources, expected):
    wrong = []
    for source in sources:
        try:
            log = read(game, source)
            if log.results != expected or {note.code for note in log.notes} - {"closing-totals"}:
                wrong.append((source[:70], log.results[:6], len(log.results), log.notes))
        except InputError as error:
            wrong.append((source[:70], str(error)))
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("baccarat", "Banker\nPlayer\nBankr\nTie", "'Bankr' on line 3 is no result. Did you mean.*banker"),
        ("baccarat", "BPPBXBP\nBBPP", "BPPBXBP"),
        ("baccarat", "B P P B\nB P Q P B", "'Q' on line 2"),
        ("baccarat", "B\nP\nBanker pair\nP", "line 3"),
        ("baccarat", "Round,Result\n1,Bankr\n2,B\n3,P", "'Bankr' on line 2"),
        ("baccarat", "Round,Result\n1,B\n2,X\n3,P", "'X' on line 3"),
        ("baccarat", lines("{},{side}", SHOE, "friday,saturday"), "could be in columns 'friday', 'saturday'"),
        ("baccarat", lines("{n},{}", SHOE, "hand,my bet"), "'my bet' seems not to hold"),
        ("baccarat", "B P B P B P B P B P B\nB P P B\nB", "road of streaks"),
        ("baccarat", "B,P,B,P,B,P\nB,,B,P,,P\n,,B,,,P\n,,B,,,", "column"),
        ("baccarat", lines("Monday {}", in_rows(LETTERS, 7, ", ")), "Monday"),
        ("baccarat", "17\n5\n22", "'17' on line 1 is no result.*'banker', 'player', 'tie'"),
        ("baccarat", "", "no results"),
        ("baccarat", "Dear Sam,\nthe banker called about the tie.\nYours, Kim", "no results"),
        ("blackjack", "W L B P", "'B' on line 1"),
        ("craps-table", "7 8 13 4", "13 on line 1 is no roll"),
        ("craps-table", "7\n8\n1\n9", "1 on line 3 is no roll"),
        ("craps-table", "3-4\n3-7", "'3-7' on line 2"),
        ("craps-table", "34 25 7 66 13", "7 on line 1 is no roll"),
        ("craps-table", "3\n1\n6\n2", "single dice"),
        ("craps-table", "3 4 7\n2 2 4\n5 1 9\n6 6 12", "dice on line 3 do not make the total"),
        ("craps-table", "n,dice\n1,04-Mar\n2,6-6\n3,5-6", "into a date"),
        ("craps-table", "04-Mar\n06-Jun\n02-Jan", "into a date"),
        ("craps-table", "n,roll,bet\n1,7,5\n2,4,10\n8,5\n4,6,5\n5,9,10\n6,8,5", "Line 4 has other cells"),
        ("crash", "1.52\n0.47\n3.10", "0.47 on line 2 is under 1x"),
        ("crash", "1.52\n-2.00\n3.10", "line 2"),
        ("crash", "1.52\n2.O5\n3.10", "'2.O5' on line 2"),
        ("crash", "1.52,2,3 4.10", "2,3 could be one result or two"),
        ("crash", lines("{}", [*CRASHES, "2 35"]), "several numbers on line 61"),
        pytest.param("crash", "1" * 6000 + "\n2.5", "line 1", id="endless digits"),
        ("dice", "1.52\n147.20", "147.20 on line 2 is no roll"),
    ],
)
def test_a_doubtful_log_is_refused_with_its_cause(game, text, message):
    with pytest.raises(InputError, match=message):
        read(game, text)


@pytest.mark.parametrize("large", ["1,204.50", "1.204,50", "1 204,50", "1\u00a0204,50x"])
def test_a_multiplier_in_the_thousands_is_one_result(large):
    others = [at.replace(".", large.rstrip("x")[-3]) for at in CRASHES]
    for template in ("{}", "{n};{}"):
        assert read("crash", lines(template, [*others, large])).results[-2:] == [
            f"{CRASHES[-1]}x",
            "1204.50x",
        ]


def test_unnamed_columns_beside_a_counter_are_read_together_with_a_note():
    log = read("baccarat", lines("{n},{}", in_rows(LETTERS, 2, ",")))
    assert (log.results, [note.code for note in log.notes]) == (SHOE, ["row-by-row"])


def nets(system, log, **options):
    return [row["net"] for row in wagerlab.backtest(system, io.StringIO(log), trace=True, **options).trace]


def test_each_game_pays_a_log_as_its_rules_say():
    assert nets("martingale", "PPTB", game="baccarat", on="banker", unit=10) == [-10, -20, 0, 38]
    hands = "W L BJ P, double win, split lose 3, dealer blackjack"
    assert nets("flat", hands, game="blackjack", unit=2) == [2, -2, 3, 0, 4, -6, -2]
    assert nets("flat", "1.99x 2.00x 0.00x 1,204.50x", game="crash") == [-1, 1, -1, 1]
    assert nets("flat", "49.49 49.50 0.00 100.00", game="dice") == [1, -1, 1, -1]
    assert nets("flat", "WLW", game="wager", house={"odds": "+150", "chance": "40%"}) == [1.5, -1, 1.5]
    assert nets("flat", "HTTH", game="coin") == [1, -1, -1, 1]
    hard = {"game": "craps-table", "on": "hard 8"}
    assert nets("flat", "4-4 2-3 5-3 H8 3-4", **hard) == [9, 0, -1, 9, -1]


def test_rolls_decide_the_line_and_a_table_of_totals():
    rolls = "7 12 4 12 11 4 3 6 7 11 9"
    assert nets("flat", rolls, game="craps", on="dont-pass") == [-1, 0, -1, 1, 1, -1]
    assert nets("flat", "pass, don't pass, twelve", game="craps") == [1, -1, -1]
    game = {"results": {str(n): 6 - abs(n - 7) for n in range(2, 13)}, "bets": {"seven": {"7": 4}}}
    assert nets("flat", "3-4 6-6 5-2", game=game) == [4, -1, 4]


def test_a_table_of_more_results_than_a_byte_holds():
    game = {"results": {f"horse {n}": 1 for n in range(300)}, "bets": {"last": {"horse 299": 250}}}
    log = ["horse 43", "horse 299"] * 3000
    assert wagerlab.backtest("flat", log, game=game, rounds=10).net == 3000 * 249


def test_a_python_player_may_bet_on_any_multiple():
    class Creeping(Player):
        def place_bets(self):
            self.table.place(f"{self.bankroll / 47:.4f}x", 1)

    result = wagerlab.backtest(Creeping, ["2.12x", "2.11x", "2.12x"], game="crash", rounds=9, trace=True)
    assert [(row["pocket"], row["net"]) for row in result.trace] == [
        ("2.12x", -1),
        ("2.11x", 1.1),
        ("2.12x", -1),
    ]


def test_the_roll_out_takes_the_logs_rolls_and_the_next_session_follows_it():
    log = "4 5 9 4   7 7   6 8 2"  # the point 4 is made two rolls after the first session's last
    result = wagerlab.backtest("flat", io.StringIO(log), game="craps-table", rounds=2, trace=True)
    assert [session["final"] for session in result.sessions] == [101, 102]
    assert (result.rolls_after, result.unfinished["rounds"], result.net) == ([2, 0], 2, 3)
    assert [row["pocket"] for row in result.trace] == log.split()
    assert repr(result).count("so they are rolled out") == 2 and "(1-" not in repr(result)
    assert [line.split(",")[1] for line in result.to_csv().split()] == ["first_roll", "1", "5", "7"]


def test_the_kernel_rolls_out_as_the_plain_loop_does():
    chance = Random(2)
    rolls = [(chance.randint(1, 6), chance.randint(1, 6)) for _ in range(6000)]
    system = {"bets": {"pass": 1, "come": 1, "hard 6": 1}}
    quick, plain = (
        wagerlab.backtest(system, rolls, game="craps-table", rounds=4, trace=trace, seed=1)
        for trace in (False, True)
    )
    assert sum(quick.rolls_after) > 1000
    assert all(quick[key] == plain[key] for key in ("sessions", "rolls_after", "unfinished", "course", "net"))


class Hardway(Player):
    def place_bets(self):
        self.table.place("hard 6", 1)


@pytest.mark.parametrize(
    "system", [{"bets": "hard 6"}, {"bets": "field", "rules": [{"if": "hit hard 6", "add": 1}]}, Hardway]
)
def test_totals_are_refused_where_a_hardway_matters(system):
    with pytest.raises(InputError, match="totals, which do not say whether hard 6 came"):
        wagerlab.backtest(system, TOTALS, game="craps-table", rounds=5)


@pytest.mark.parametrize(
    ("game", "log", "kind"),
    [
        ("baccarat", "BP" * 150, "'tie' came 0"),
        ("blackjack", "WL" * 150, "came"),
        ("crash", [1 + n * 37 % 99 for n in range(80)], "10x or more"),
        ("dice", CRASHES, "10x or more"),
        ("craps-table", [6, 8, 5, 9] * 30, "a total of"),
    ],
)
def test_a_log_that_is_unlike_its_game_gets_a_note(game, log, kind):
    (note,) = read(game, log).notes
    assert note.code == "unlike-the-game" and kind in str(note)


@pytest.mark.parametrize(
    ("game", "log", "noun"),
    [
        ("baccarat", SHOE, "hands"),
        ("craps-table", PAIRS, "rolls"),
        ("craps", PAIRS, "rolls"),
        ("crash", CRASHES, "rounds"),
    ],
)
def test_the_answer_has_the_games_own_words_and_opens_again(game, log, noun, tmp_path):
    result = wagerlab.backtest("martingale", log, game=game, rounds=7, trace=True)
    result.save_report(tmp_path / "page.html")
    page = re.sub(r"(?s)<(script|style).*?</\1>|<[^>]*>", " ", (tmp_path / "page.html").read_text())
    assert f"On these {noun}" in repr(result) and f"60 {noun}" in repr(result)
    assert not re.findall(r"(?i)\b(?:spin|wheel|pocket|roulette)", repr(result) + page)
    (tmp_path / "saved.json").write_text(json.dumps(result.to_dict()))
    assert repr(wagerlab.load(tmp_path / "saved.json")) == repr(result)


@pytest.mark.parametrize(
    ("game", "text", "results", "notes"),
    [
        ("craps-table", "Shooter 1: 6, 8, 7 out\nShooter 2: 9, 4, 7-out", "6 8 7 9 4 7", ""),
        ("craps-table", "Shooter 1: 6 7 out\nShooter 2: 9 4 7 out\nShooter 3: 5 7 out", "6 7 9 4 7 5 7", ""),
        ("craps-table", "Shooter 1: 3-3, 3-4 out\nShooter 2: 5-4, 6-1 out", "3-3 3-4 5-4 6-1", ""),
        ("crash", "1.20x\n1,050x\n3.40x", "1.20x 1050x 3.40x", ""),
        ("crash", "n;crash\n1;1,20\n2;1 050,25\n3;3,40\n4;2,05", "1.20x 1050.25x 3.40x 2.05x", ""),
        ("crash", "1.20, 1,050, 3.40", "1.20x 1050x 3.40x", ""),
        ("crash", "1.5,2.1,3,100", "1.5x 2.1x 3x 100x", ""),
        ("crash", "#8815 1.20x\n#8814 3.40x\n#8813 7.00x", "1.20x 3.40x 7.00x", "counts-down"),
        ("dice", "Bet,Multiplier,Result\n1,2.00x,75.20\n1,2.00x,12.01\n2,2.00x,8.88", "75.20 12.01 8.88", ""),
        ("baccarat", "B3 P2 T", "banker player tie", "digit-as-score"),
        ("baccarat", "Banker 8-5\nPlayer 9-0", "banker player", ""),
        ("blackjack", "Day,Odds,Result\nMon,-110,W\nTue,+150,L", "win lose", "odds-not-used"),
    ],
)
def test_what_could_be_misread_is_read_rightly_or_remarked_on(game, text, results, notes):
    log = read(game, text)
    assert (log.results, [note.code for note in log.notes]) == (results.split(), notes.split())


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("limbo", "Time,Bet,Multiplier,Payout\n10:00,1,2.00x,0\n10:01,2,2.00x,4\n10:02,1,2.00x,0"),
        ("dice", "Bet,Multiplier,Result\n1,2.00x,75.20\n1,3.00x,12.01\n2,1.50x,8.88"),
        ("crash", "Round,Multiplier\n1,\n2,\n3,\n4,"),
        ("blackjack", "W $10\nL $10\nL\nW\nP"),
    ],
)
def test_a_players_own_targets_and_stakes_are_not_passed_off_as_results(game, text):
    with pytest.raises(InputError):
        read(game, text)
