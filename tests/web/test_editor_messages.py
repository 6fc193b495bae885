"""What the editor is told about a system: each mistake in the page's words, and what each part did."""

import json
import re

import pytest
from web.test_service import ask, upload

from wagerlab.workbench.service import handle

FILE_SYNTAX = re.compile(
    r"--[a-z]|[`{}\[\]]|\w [=*] |quotes|braces|\bfile\b|\b(bets|picks|results)\.\S|\w\(|_|failed on"
)
RED = {"bets": [["red", 1]], "progression": {"name": "flat"}}
DOZEN = {"from": ["dozens"], "by": "sleeping"}
RUNG = {"rung": {"each": ["dozens"], "start": 1}}
TYPED = [
    "five",
    "5%",
    "",
    "0",
    0,
    -3,
    0.001,
    1e30,
    "1.500",
    "1,2,3",
    "$5",
    "2 x",
    "(",
    "red",
    "win",
    "min",
    "2^3",
    "a(1)",
]


def on_pick(**keys):
    return {"bets": [["p", 1]], "picks": {"p": DOZEN | keys}}


def in_stage(**move):
    return {"stages": [{"name": "a", "bets": [["red", 1]], "loss": [move]}]}


def with_each_box(x):
    yield from (
        {**RED, "rules": [{action: {"stake": x}}]} for action in ("set", "multiply", "add", "max", "min")
    )
    for tree in ([">", ["spins"], x], [">", ["profit"], ["/", x, ["unit"]]], [">", ["count", x, "red"], 1]):
        yield {**RED, "rules": [{"if": tree, "leave": True}]}
    yield from ({"bets": [["red", chip]]} for chip in (x, {"units": x, "if": ["win"]}))
    yield from ({**RED, "counters": {"c": start}} for start in (x, {"each": ["dozens"], "start": x}))
    yield from (on_pick(take=x), on_pick(at_least=x), on_pick(by="hot", over=x), on_pick(by="latest", ago=x))
    yield from (in_stage(**{key: x}) for key in ("multiply", "add", "max", "min", "after"))
    yield from ({**RED, "wait": {key: x}} for key in ("misses", "spins"))
    yield from ({**RED, "progression": [str(x)]}, {**RED, "progression": [1, 2], "back": x})
    yield {**RED, "progression": {"name": "martingale", "factor": x}}


CHOSEN = [
    {**RED, "rules": [{"go": "gone"}]},
    {**RED, "rules": [{"if": [">", ["step"], 1], "leave": True}]},
    {**RED, "rules": [{"add": {"step": 1}}]},
    {**RED, "rules": [{"add": {"stake": 1}}, {"if": ["win"], "restart": True}]},
    {**RED, "rules": [{"if": ["new high"], "restart": True}, {"if": [">", ["profit"], 0], "leave": True}]},
    {**RED, "rules": [{"if": [">", ["spins"], 99], "restart": True}]},
    {**RED, "progression": {"name": "martingale"}, "rules": [{"if": ["loss"]}]},
    {"bets": [["red", 1]], "rules": [{"if": ["win"], "reset": True}]},
    {"bets": [["red", ["+", 1, ["cycle profit"]]]]},
    {**RED, "rules": [{"add": {"stake": ["/", 1, 0]}}]},
    {**RED, "picks": {"p": DOZEN}},
    {**RED, "counters": {"c": 1}},
    {**RED, "counters": {"c": 1}, "rules": [{"add": {"c of losers": 1}}]},
    {**RED, "counters": {"c": 1}, "rules": [{"if": [">", ["sum", "c"], 1]}]},
    {**RED, "counters": {"c": 1}, "rules": [{"if": [">", ["of", "c", "red"], 1]}]},
    {**RED, "counters": RUNG, "rules": [{"if": [">", ["counter", "rung"], 1]}]},
    {**RED, "counters": {"c": {"each": ["previous dozen"]}}},
    {"bets": [["red", ["counter", "rung"]]], "counters": RUNG},
    {"bets": [["p", 1]], "picks": {"p": {"from": ["red", "odd"]}}},
    on_pick(within=["0"]),
    {"bets": [["red or odd", 1]]},
    {"bets": [["previous dozen", 1]]},
    {"stages": [{"name": "a", "bets": []}]},
    {"stages": [{"name": "a", "bets": [["red", 1]]}, {"name": "b", "bets": [["red", 1]]}]},
    {"stages": [{"name": "a", "bets": [["red", 1]], "loss": [{"add": 1}, {"add": 2}]}]},
]


def told(route, **body):
    reply = json.loads(handle(route, json.dumps(body)))
    return (
        [error["message"] for error in reply["errors"]]
        if "errors" in reply
        else reply["answer"].get("notes", [])
    )


def assert_no_file_syntax(messages, typed=""):
    assert messages
    assert (
        sorted(
            {
                text
                for text in messages
                if FILE_SYNTAX.search(text.replace(f'"{typed}"', "").replace(f"'{typed}'", ""))
            }
        )
        == []
    )


@pytest.mark.parametrize("typed", TYPED)
def test_whatever_a_box_holds_is_answered_without_file_syntax(typed):
    messages = [text for system in with_each_box(typed) for text in told("file", system=system)]
    for weight, odds in ((typed, "1"), ("1", typed)):
        game = {"results": [["up", weight]], "bets": [["up", [odds]]]}
        messages += told("file", system={"bets": [["up", 1]]}, game=game)
    assert_no_file_syntax(messages, typed)


def test_whatever_the_menus_make_is_answered_without_file_syntax():
    found = [told("analyze", system=system, options={"rounds": 3}) for system in CHOSEN]
    found += [
        told("file", system=system, game="baccarat")
        for system in (RED, on_pick(), on_pick(zero="nothing"), CHOSEN[-4])
    ]
    assert_no_file_syntax([text for messages in found for text in messages])


def test_a_pay_tables_mistake_is_at_its_box():
    game = {"results": [["five", "1"], ["6", "x"]], "bets": [["a", ["1", ""]], ["six", ["", "y"]]]}
    errors = json.loads(handle("felt", json.dumps({"game": game, "bets": []})))["errors"]
    assert [error["field"] for error in errors] == ["game.results.1", "game.bets.1.1"]


def test_each_part_has_its_use_and_a_hidden_one_its_cure():
    rules = [{"if": ["win"], "restart": True}, {"if": ["win"], "leave": True}]
    stages = [
        {"name": "first one", "bets": [["My_pick", 1]], "rules": rules},
        {"name": "b", "bets": [["1", 1]]},
    ]
    system = {"stages": stages, "picks": {"My_pick": {"from": ["red", "odd"]}}}
    parts = ask("analyze", system=system, options={"rounds": 40})["parts"]
    hidden = parts["stages.0.rules[2]"]
    assert (
        hidden["used"].startswith("Applied in none of")
        and "hidden by an earlier rule in all" in hidden["used"]
    )
    assert (hidden["cure"], hidden["other"]) == ("raise", "stages.0.rules[1]")
    assert (
        parts["stages.0"]["used"].startswith("Played in all") and "never played" in parts["stages.1"]["mark"]
    )
    assert parts["picks.My_pick"]["cure"] == "all"


def test_a_report_has_the_pages_warning():
    assert "figures are for playing 5 on odd" in ask(
        "report", system={"bets": [["odd", 9]]}, options={"table_max": 5, "rounds": 2}
    )


def test_a_command_below_a_comment_is_used_and_its_other_parts_are_named():
    command = "wagerlab analyze a.toml --bankroll 500 --set size=2 --game my.toml --hard-stop"
    text = f'# Mine\n# {command}\nbets = "red"'
    file = ask("open", **upload(text))
    assert file["options"] == {"bankroll": "500", "hard_stop": "true"}
    assert file["unused"] == ["--set size=2", "--game my.toml"]
    assert all(example["options"] for example in ask("examples"))


def test_a_pay_table_is_offered_just_the_systems_that_play_it():
    for system in ask("catalog")["systems"]:
        body = {
            "system": system["name"],
            "game": "baccarat",
            "options": {"goal": 102, "rounds": 9},
            "seed": 1,
            "spins": [None] * 9,
        }
        assert ("answer" in json.loads(handle("watch", json.dumps(body)))) == system["any_game"], system[
            "name"
        ]


def test_watching_shows_the_opening_counters_why_there_is_no_bet_and_a_release():
    start = ask("watch", system=on_pick(by="latest") | {"counters": {"c": 3}}, seed=1, spins=[])
    assert (start["counters"], start["next"]["bets"]) == ({"c": "3"}, "no bet, since “p” is empty")
    freed = ask("watch", system=RED, options={"zero_rule": "en-prison"}, seed=1, spins=["0", "1"])
    assert freed["rounds"][1]["followed"] == ["1 comes back from prison."]
