"""The craps table, blackjack, dice and a single wager, as the service gives them to the page."""

import re
import shlex
import subprocess
import sys
from fractions import Fraction

import pytest
from web.test_editor_messages import assert_no_file_syntax, told
from web.test_service import ask, errors, upload

import wagerlab
from wagerlab.betting.files.vocabulary import CRAPS_CONDITIONS, CRAPS_QUANTITIES
from wagerlab.games.registry import GAME_NAMES, GAMES

CRAPS = "craps-table"
MOLLY = {
    "bets": [
        ["pass", 10],
        ["come", {"units": 10, "if": ["<", ["come points"], 2]}],
        ["pass odds", 20],
        ["come odds", 20],
    ]
}
HOUSES = {
    CRAPS: ("field", {"craps-table.field-12": "3", "craps-table.odds": "2", "shooters": "1"}),
    "blackjack": ("hand", {"blackjack.blackjack": "6:5", "blackjack.surrender": "true"}),
    "crash": ("2.5x", {"crash.edge": "3%"}),
    "wager": ("wager", {"wager.odds": "-110", "wager.chance": "50%"}),
}


def watch(system, *rolls, game=CRAPS, **options):
    return ask("watch", system=system, game=game, options=options, seed=1, spins=rolls)


def piles(laid):
    return {pile["bet"]: pile["amount"] for pile in laid["chips"]}


def test_every_built_in_game_is_offered():
    assert ask("catalog")["games"].keys() == {*GAME_NAMES} - {*GAMES}


def test_the_molly_has_its_reference_figures():
    options = {"bankroll": 300, "goal": 400, "rounds": 20}
    answer = ask("analyze", system=MOLLY, game=CRAPS, options=options)
    assert answer["figures"]["goal"]["value"] == pytest.approx(0.2604428356)
    assert "3-4-5 times odds" in answer["setup"] and "1.41%" in answer["assumptions"][0]


def test_the_layout_shows_every_chip_and_each_bets_terms():
    laid = ask("felt", bets=[*MOLLY["bets"], ["inside", 6]], game=CRAPS, options={"craps-table.field-12": 3})
    inside = {f"place {number}": "6" for number in (5, 6, 8, 9)}
    assert piles(laid) == {"pass": "10", "come": "10", "pass odds": "20", "come odds": "20"} | inside
    terms = {bet["name"]: (bet["pays"], bet["edge"]) for bet in laid["table"]["bets"]}
    assert terms["place 6"] == ("7 to 6", pytest.approx(1 / 66))
    assert terms["field"] == ("1 to 1, 2 to 1 or 3 to 1", pytest.approx(1 / 36))
    assert terms["come odds"] == ("6 to 5, 3 to 2 or 2 to 1", 0)
    assert terms["lay 4"][0] == "19 to 40"


def test_watching_shows_the_dice_the_point_and_what_stays_or_is_off():
    shown = watch(MOLLY, "6", "5", "hard 6", bankroll=500)
    assert [row["followed"] for row in shown["rounds"]] == [["The point is 6."], [], ["The point is made."]]
    assert (shown["rounds"][-1]["dice"], shown["rounds"][-1]["net"]) == ([3, 3], "+34")
    coming = shown["next"]
    on_numbers = {"come (5)": "10", "come (6)": "10", "come odds (5)": "20", "come odds (6)": "20"}
    assert (coming["point"], piles(coming["laid"])) == (0, {"pass": "10", **on_numbers})
    assert coming["remarks"] == [
        "Staying until decided: come (5) and come (6).",
        "Off for the come-out roll: come odds (5) and come odds (6).",
    ]
    assert [coming["laid"]["nets"][roll] for roll in ("7", "5", "12")] == ["−10", "+10", "−10"]


@pytest.mark.parametrize("seed", range(4))
def test_the_roll_out_decides_the_bets_that_stay(seed):
    shown = ask("watch", system=MOLLY, game=CRAPS, options={"rounds": 2}, seed=seed, spins=["6", "5"])
    totals, left, net = [*map(sum, shown["roll_out"]["rolls"])], {5, 6}, 0
    for total in totals:
        assert left
        net += -10 * len(left) if total == 7 else 10 * (total in left)
        left = set() if total == 7 else left - {total}
    assert not left and shown["roll_out"]["bets"] == "10 on pass (6) and 10 on come (5)"
    assert (shown["bankroll"], shown["ended"]) == (str(100 + net), "It has played all its rolls.")


def test_a_watched_session_ends_with_what_a_trace_of_its_seed_does():
    shown = watch({"bets": [["pass", 5], ["come", 5]]}, *[None] * 12, rounds=12)
    traced = wagerlab.trace({"bets": {"pass": 5, "come": 5}}, game=CRAPS, rounds=12, seed=1)
    assert shown["roll_out"] and Fraction(shown["bankroll"]) == traced.session.final


def test_a_pick_is_sized_by_a_counter_for_each_of_a_games_bets():
    bets = ["place 6", "place 8"]
    system = {
        "bets": [["last", ["counter", "size"]]],
        "counters": {"size": {"each": bets, "start": 6}},
        "picks": {"last": {"from": [[["6"], bets[:1]], [["8"], bets[1:]]], "by": "latest"}},
        "rules": [{"add": {"size of winners": 6}}],
    }
    coming = [watch(system, *["4", "6", "6", "8"][:rolls])["next"]["bets"] for rolls in (2, 3, 4)]
    assert coming == ["6 on place 6", "12 on place 6", "6 on place 8"]


def test_the_last_shooter_ends_a_watched_session():
    assert watch(MOLLY, "4", "7", shooters=1)["ended"] == "Its last shooter has sevened out."


def test_each_word_of_craps_has_a_sentence_and_comes_back_from_a_file():
    tests = [*([word] for word in CRAPS_CONDITIONS), *([">", [word], 1] for word in CRAPS_QUANTITIES)]
    rules = [
        {"if": test, "restart": True}
        for test in (*tests, ["won", "come", "place 6"], ["lost", "pass"], ["came", "6"])
    ]
    work = {"system": {**MOLLY, "rules": rules}, "game": CRAPS, "options": {"rounds": 2}}
    sentences = ask("analyze", **work)["rules"]
    assert "When the shooter sevens out, start again." in sentences
    assert "When your bet on come or place 6 wins, start again." in sentences
    assert ask("open", **upload(ask("file", **work)["text"]))["draft"]["rules"] == rules


@pytest.mark.parametrize("game", HOUSES)
def test_house_rules_go_with_a_file_a_link_and_the_command(game, tmp_path):
    bet, house = HOUSES[game]
    work = {"system": {"bets": [[bet, 10]]}, "game": game, "options": house | {"rounds": "3"}}
    answer, file = ask("analyze", **work), ask("file", **work)
    for opened in (ask("open", **upload(file["text"])), ask("link", link=ask("share", **work))):
        assert opened["game"] == game and opened["options"].items() >= work["options"].items()
        assert not opened.get("unused")
    (tmp_path / file["name"]).write_text(file["text"])
    command = [sys.executable, "-m", "wagerlab", *shlex.split(answer["command"])[1:]]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert " ".join(answer["verdict"][0].split()) in " ".join(printed.split())
    assert not re.search(
        r"spin|wheel|pocket", " ".join([*answer["verdict"], answer["setup"], *answer["notes"]])
    )


def test_a_game_file_of_house_rules_opens_as_its_game():
    opened = ask("open", **upload('base = "craps-table"\n[house]\nodds = "double"', "vegas.toml"))
    assert (opened["game"], opened["options"]["craps-table.odds"]) == (CRAPS, "2")


def test_a_house_rules_mistake_is_at_its_control():
    marked = errors(
        "analyze", system="flat", game="wager", options={"wager.odds": "150", "wager.chance": "1%"}
    )
    assert marked["wager.odds"].startswith("This takes decimal odds")
    assert [*errors("analyze", system="flat", game="wager", options={"wager.odds": "2"})] == ["wager.chance"]
    assert "“Most rolls”" in errors("analyze", system="flat", game=CRAPS, options={"rounds": 0})["rounds"]


def test_fractions_of_a_bitcoin_are_given_in_satoshis_box_by_box():
    marked = errors("analyze", system="flat", game="dice", options={"unit": "0.00000100", "bankroll": "0.01"})
    assert marked["unit"].endswith("100 in “One unit”, 1000000 in “Bankroll”.")


def test_mistakes_at_craps_name_no_file_syntax():
    waits = {"bets": [["come", 1]], "wait": {"misses": 2}}
    sevens = {"bets": [["red", 1]], "rules": [{"if": ["seven out"], "leave": True}]}
    messages = told("analyze", system=waits, game=CRAPS) + told("analyze", system=sevens)
    messages += told("analyze", system={"bets": [["6", 1], ["red", 1]]}, game=CRAPS)
    misses = {"bets": [["pass", 1]], "rules": [{"if": ["not", ["came", "pass"]], "leave": True}]}
    assert "“your bet on … loses”" in told("analyze", system=misses, game=CRAPS)[0]
    assert_no_file_syntax(messages)
    alone = {"bets": [["come odds", 1]]}
    assert piles(ask("felt", **alone, game=CRAPS)) == {"come odds": "1"}
    assert "Put a chip on come too" in errors("analyze", system=alone, game=CRAPS)["bets"]
    assert "It needs “Craps” in “Game”." in messages[1]


def test_a_multiple_of_ones_own_gets_its_box_and_its_results():
    system = {"bets": [["2.5x", 2]], "rules": [{"if": ["came", "7x"], "leave": True}]}
    laid = ask("felt", bets=system["bets"], game="dice")
    assert {bet["name"]: bet["chance"] for bet in laid["table"]["bets"]}["2.5x"] == pytest.approx(0.396)
    assert (laid["nets"]["2x to 2.5x"], laid["nets"]["2.5x to 3x"]) == ("−2", "+3")
    shown = watch(system, "5x to 7x", "10x to 100x", game="dice")
    assert shown["rounds"][-1]["followed"] == ["When the result reaches 7x, leave the table."]


def test_blackjack_is_not_called_exact_and_a_double_is_only_for_what_is_left():
    system = {"bets": [["hand", 10]]}
    answer = ask("analyze", system=system, game="blackjack", options={"rounds": 2})
    assert answer["method"] == "computed" and "basic strategy" in answer["assumptions"][-1]
    assert watch(system, game="blackjack", bankroll=14)["next"]["laid"]["nets"]["double win"] == "+14"


def test_a_log_that_is_unlike_the_game_is_doubted():
    logs = {"1-1\n3-4\n6-6\n": False, "\n".join(["1-1", "6-6", "1-2", "6-6", "1-1", "2-1", "6-5"] * 40): True}
    for log, doubted in logs.items():
        answer = ask("backtest", system="flat", game=CRAPS, options={"rounds": 3}, file=upload(log))
        assert answer["doubted"] == doubted


def test_other_values_of_a_house_rule_are_tried():
    options = {"wager.odds": "2", "wager.chance": "7654319", "rounds": 1}
    rows = ask("values", system="flat", game="wager", options=options, marker=7654319, now="50%")["rows"]
    assert len(rows) == 9
    assert [row["figures"]["ahead"]["value"] for row in rows] == pytest.approx([r["at"] / 100 for r in rows])


def test_a_bust_that_leaves_small_change_is_not_called_losing_everything():
    shown = watch({"bets": [["hand", 1]]}, "lose", game="blackjack", unit=10, bankroll=15)
    assert shown["ended"].startswith("It is bust: it is left with less than one unit")
