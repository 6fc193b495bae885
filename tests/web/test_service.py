"""What the service says, without a browser or a server."""

import base64
import cProfile
import json
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wagerlab
from wagerlab.betting.files.checks import check
from wagerlab.roulette import Wheel
from wagerlab.workbench.amounts import with_numbers
from wagerlab.workbench.service import handle

ROOT = Path(__file__).parents[2]
EXAMPLES = [*ROOT.glob("examples/*.toml"), *ROOT.glob("examples/craps/*.toml")]
EXAMPLES += [ROOT / "examples" / "games" / f"{name}.toml" for name in ("blackjack-positive", "crash-wait")]
DOZENS = {"bets": [["dozen 1", 1], ["dozen 2", 1]]}
OPENING = {"name": "a", "bets": [["red", 1]], "loss": [{"go": "b"}]}


def ask(route, **body):
    reply = json.loads(handle(route, json.dumps(body)))
    assert "answer" in reply, reply
    return reply["answer"]


def errors(route, **body):
    found = json.loads(handle(route, json.dumps(body)))["errors"]
    assert "failed on this" not in found[0]["message"]
    return {error["field"]: error["message"] for error in found}


def upload(text, name="a.txt"):
    return {"name": name, "content": base64.b64encode(text.encode()).decode()}


@pytest.mark.parametrize("route", ["analyze", "file"])
def test_a_request_checks_its_system_once(route):
    system = {**DOZENS, "counters": {"big": 2}, "rules": [{"if": ["loss"], "add": {"stake": "big"}}]}
    with cProfile.Profile() as profile:
        ask(route, system=system, options={"rounds": 3})
    assert [entry.callcount for entry in profile.getstats() if entry.code is check.__code__] == [1]


def test_the_service_answers_without_a_server_a_thread_or_a_process():
    code = """if True:
        import sys, threading
        sys.modules.update(dict.fromkeys(["fastapi", "starlette", "uvicorn", "loky"]))
        from wagerlab.workbench.service import handle
        print(handle("analyze", '{"system": "flat", "options": {"rounds": 1}}'), threading.active_count())
    """
    reply, threads = subprocess.check_output([sys.executable, "-c", code], text=True).rsplit(maxsplit=1)
    assert (json.loads(reply)["answer"]["figures"]["ahead"]["text"], threads) == ("48.65%", "1")


def test_progress_can_stop_the_work():
    def stop(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        handle("analyze", '{"system": "martingale"}', stop)


@pytest.mark.parametrize(
    ("options", "ending", "label", "watched"),
    [
        ({"bankroll": 3}, "broke", "Go bust", "lost everything"),
        ({"bankroll": 4}, "short", "Run short of the next bet", "has run short"),
        ({"stop_loss": 3}, "at_stop", "Hit the stop-loss", "has hit the stop-loss"),
        ({"stop_loss": 4, "hard_stop": "true"}, "before_stop", "Leave before the stop-loss", "could pass"),
    ],
)
def test_two_losses_end_a_martingale_under_its_true_name(options, ending, label, watched):
    work = {"system": "martingale", "options": options | {"rounds": 2 + (ending in ("short", "before_stop"))}}
    answer = ask("analyze", **work)
    figures = answer["figures"]
    assert (figures[ending]["label"], figures[ending]["text"]) == (label, f"{(19 / 37) ** 2:.2%}")
    assert sum(figures[name]["value"] for name in answer["endings"]) == pytest.approx(1)
    assert figures[answer["headline"][1]]["label"] == (
        "Go bust or run short" if ending == "short" else "Go bust"
    )
    assert watched in ask("watch", **work, seed=1, spins=["0", "0"])["ended"]


def test_a_player_who_cannot_cover_the_first_bet_has_not_gone_bust():
    work = {"system": "flat", "options": {"bankroll": 100, "unit": 500}}
    answer = ask("analyze", **work)
    assert answer["headline"][1] == "short"
    assert [answer["figures"][name]["text"] for name in ("broke", "short")] == ["0%", "100%"]
    assert "has run short" in ask("watch", **work, seed=1, spins=[])["ended"]


def test_notes_marks_and_mistakes_have_the_games_word_for_a_spin_and_the_users_own_names():
    stages = [{"name": "a spin", "bets": [], "win": [{"go": "b"}]}, {"name": "b", "bets": [["tie", 1]]}]
    work = {"game": "baccarat", "options": {"rounds": 3}}
    notes = " ".join(ask("analyze", system={"name": "Lucky spin", "stages": stages}, **work)["notes"])
    assert "“a spin” has no chips, so every hand in it" in notes and "Lucky spin never" in notes
    bets = [["banker", 1]]
    restless = ask(
        "analyze", system={"bets": bets, "rules": [{"restart": True}], "progression": [1, 2]}, **work
    )
    assert "spin" not in json.dumps([restless["notes"], restless["parts"]])
    rules = [{"if": [">", ["count", 0, "tie"], 1], "leave": True}]
    assert "hands" in errors("analyze", system={"bets": bets, "rules": rules}, **work)["rules[1].if"]


def test_a_page_shows_no_absurd_odds_and_no_negative_cost():
    rare = ask("analyze", system="flat", options={"bankroll": 70, "rounds": 70})
    assert 0 < rare["figures"]["broke"]["value"] < 1e-15 and "10^" not in json.dumps(rare)
    game = {"results": [["up", 3], ["down", 2]], "bets": [["up", ["1", ""]]]}
    favoured = ask("analyze", system="flat", game=game, options={"rounds": 10, "on": "up"})
    assert [favoured["figures"]["cost"][part] for part in ("label", "text")] == ["Gain", "2.00"]
    assert not re.search(r"cost|-\d", " ".join(favoured["verdict"]))


@given(st.lists(st.integers(1, 10**6), min_size=1, max_size=6), st.sampled_from([", ", " ", "; ", "-"]))
def test_stakes_with_thousands_marked_are_read_as_written(stakes, between):
    typed = between.join(f"{stake:,}" for stake in stakes)
    assert with_numbers({"progression": [typed]}) == {"progression": stakes}


def test_every_number_of_a_draft_is_read_alike_and_names_are_left_alone():
    def draft(thousands, decimal):
        move = {"go": "10,5", "add": thousands, "multiply": decimal}
        stage = {"name": "10,5", "bets": [["17", decimal], ["red", "big * 2"]], "loss": [move]}
        return {"name": "2,500", "wait": {"misses": thousands}, "stages": [stage]}

    assert with_numbers(draft("1,000", "10,5")) == draft(1000, 10.5)
    assert with_numbers({"progression": {"line": ["1,2"]}}) == {"progression": {"line": [1, 2]}}


@pytest.mark.parametrize(
    ("system", "options", "words"),
    [
        (DOZENS, {"table_limit": 1}, "1 on dozen 1 and 1 on dozen 2, but the figures are for playing 1 on"),
        (
            {**DOZENS, "rules": [{"if": "drawdown <= -9"}]},
            {},
            "never held",
        ),
        ({"bets": [["odd", 9]]}, {"table_max": 5}, "asks for 9 on odd, but the figures are for playing 5 on"),
        (
            {"stages": [OPENING, {"name": "b", "bets": [], "win": [{"go": "a"}]}]},
            {},
            "stays there to its end",
        ),
    ],
)
def test_a_note_says_when_the_system_is_not_played_as_laid_out(system, options, words):
    assert words in " ".join(ask("analyze", system=system, options={"rounds": 3, **options})["notes"])


def test_a_progression_that_only_later_meets_the_maximum_needs_no_note():
    assert ask("analyze", system="martingale", options={"rounds": 12, "table_max": 2})["notes"] == []


def test_a_short_record_without_00_is_played_on_the_table_s_wheel_if_the_bets_need_it():
    options = {"wheel": "american", "rounds": 2}
    answer = ask("backtest", system={"bets": [["00", 1]]}, options=options, file=upload("1 2 3 0"))
    assert answer["course"]["net"][-1] == -4 and "american" in answer["details"]


def test_the_report_shows_the_system_and_the_command_for_its_download():
    work = {"system": DOZENS | {"name": "<b>"}, "options": {"rounds": 2}}
    report = ask("report", **work)
    assert "dozen 2" in report and "<b>" not in report
    assert ask("file", **work)["name"] in report


@pytest.mark.parametrize(
    ("system", "options", "words"),
    [
        (DOZENS, {"stop_loss": 9, "hard_stop": "true"}, "no bet that could pass"),
        ("martingale", {"stop_loss": 2}, "“Hard stop”"),
    ],
)
def test_a_report_has_flags_only_in_its_command(system, options, words):
    work = {"system": system, "options": options | {"rounds": 3}}
    prose, command = ask("report", **work).split("<main>")[1].split("<pre>")
    assert words in prose and "--rounds 3" in command
    assert re.findall(r"--[a-z-]+", prose) == []


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"goal": 90}, "goal", "+90 in “Goal”"),
        ({"table_min": 5, "table_max": 4}, "table_max", "“Table minimum”"),
        ({"hard_stop": "true"}, "hard_stop", "“Trailing stop”"),
        ({"rounds": 0}, "rounds", "“Most rounds”"),
        ({"wheel": "square"}, "wheel", "“Wheel”"),
    ],
)
def test_messages_name_controls_and_not_flags(options, field, words):
    message = errors("analyze", system=DOZENS, options=options)[field]
    assert words in message and "--" not in message


@pytest.mark.parametrize(
    ("system", "game"),
    [
        ({"bets": [["00", 1]]}, None),
        ({"bets": [["zz", 1]]}, None),
        ({"bets": [["one", 1]], "picks": {"one": {"from": "dozens"}}}, "baccarat"),
        ({**DOZENS, "rules": [{"if": "drawdown <= -9"}]}, None),
    ],
)
def test_a_systems_mistakes_and_notes_name_no_flag_or_key(system, game):
    reply = json.loads(
        handle("analyze", json.dumps({"system": system, "game": game, "options": {"rounds": 2}}))
    )
    told = [error["message"] for error in reply["errors"]] if "errors" in reply else reply["answer"]["notes"]
    assert told and not re.search(r"--|`|from = |rules\[", " ".join(told))


def test_every_mistake_of_a_form_is_marked_at_once():
    marked = errors("analyze", system={"bets": [["rd", 1]]}, options={"bankroll": "lots", "rounds": 0})
    assert marked.keys() == {"bankroll", "rounds", "bets.rd"}


def test_each_example_gives_in_the_gallery_the_system_and_options_of_its_file():
    paths, examples = sorted(EXAMPLES), ask("examples")
    for path, example in zip(paths, examples, strict=True):
        assert example["text"] == path.read_text("utf-8") and example["about"]
        written = ask("file", system=example["draft"], options=example["options"], game=example["game"])
        assert ask("open", **upload(written["text"]))["draft"] == {"format": 1, **example["draft"]}
        for name, value in (example["options"] or {}).items():
            assert f"--{name.replace('_', '-')} {shlex.quote(value)}" in example["text"]


def test_a_download_keeps_its_name_when_it_is_reopened_but_not_when_its_stages_swap():
    stages = [{"name": name, "bets": [[name, 1]]} for name in ("red", "odd")]
    system = {"reset_on": "new high", "stages": stages, "wait": {"again": "bet", "hits": "2"}}
    first = ask("file", system=system, options={"goal": "+20%"})
    file = ask("open", **upload(first["text"]))
    assert ask("file", system=file["draft"], options=file["options"])["name"] == first["name"]
    swapped = ask("file", system=system | {"stages": stages[::-1]}, options=file["options"])
    assert swapped["name"] != first["name"]


def test_a_file_pasted_with_a_fence_keeps_its_set_up_through_a_download():
    text = '```toml\n# ./run analyze a.toml --bankroll 500 --goal=700 --seed 1\nbets = "red"\n```\n'
    for _ in range(2):
        file = ask("open", **upload(text))
        assert file["options"] == {"bankroll": "500", "goal": "700"}
        text = ask("file", system=file["draft"], options=file["options"], text=text)["text"]


def test_an_installed_wheel_has_the_examples(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    count = "from wagerlab.workbench import system_files as f; print(len(f.examples(None, None)), f.__file__)"
    printed = subprocess.check_output([sys.executable, "-c", count], cwd=tmp_path / "site", text=True)
    assert printed.startswith(f"{len(EXAMPLES)} {tmp_path}")


def test_a_pick_or_a_counter_is_no_bad_bet_on_the_felt():
    names = {"counters": {"big": 3}, "picks": {"the_sleeper": {"from": "dozens", "by": "latest"}}}
    laid = ask("felt", bets=[["red", "big * 2"], ["The sleeper", 1], ["rd", 1]], **names)
    assert (laid["chips"], laid["refused"]) == ([{"bet": "red", "amount": "6"}], [2])


def test_a_watched_rule_fails_only_once_its_spin_has_come():
    body = {"system": {"bets": [["red", 1]], "rules": [{"add": "1 / (2 - spins)"}]}, "options": {}, "seed": 1}
    assert ask("watch", **body, spins=["1"])["next"]["bets"] == "2 on red"
    assert "divides by zero" in str(errors("watch", **body, spins=["1", "1"]))


def test_a_spin_says_what_was_won_and_what_went_to_prison():
    seed = next(seed for seed in range(999) if Wheel("european", seed).next().pocket == "0")
    start = {"options": {"zero_rule": "en-prison", "bankroll": 500}, "seed": seed}
    moves = [{"do": "place", "bets": "100 red, 1 split 0-1, 19 dozen 3"}, {"do": "spin"}]
    spin = ask("roulette", start=start, moves=moves)["spin"]
    assert spin["result"] == "0 green. You lose 2. 100 goes to prison."
    assert spin["details"].startswith("Won: 17 on split 0-1. Lost: 19 on other bets.")


def test_a_stake_lost_from_prison_is_said_so():
    seed = next(
        seed
        for seed in range(9999)
        if [(w := Wheel("european", seed)).next().pocket, w.next().pocket] == ["0", "2"]
    )
    moves = [{"do": "place", "bets": "10 red"}, {"do": "spin"}, {"do": "spin"}]
    spin = ask("roulette", start={"options": {"zero_rule": "en-prison"}, "seed": seed}, moves=moves)["spin"]
    assert spin["result"] == "2 black. 10 is lost from prison."


def test_the_worst_on_the_way_shows_no_empty_range():
    lowest = ask("worst", system="flat", options={"rounds": 1})["rows"][0]
    assert lowest["figures"][1] == {"text": "99", "range": ""}


def test_a_games_standing_depends_on_its_record_alone():
    start = {"cards": 2, "seed": 7}
    moves = [{"do": "give up"}, {"cards": 3}, {"guess": "lower", "bet": " 10,0 "}]
    in_turn = [ask("cards", start=start, moves=moves[:made]) for made in range(4)]
    assert "bet" in errors("cards", start=start, moves=[*moves, {"guess": "lower", "bet": "1"}])
    assert [ask("cards", start=start, moves=moves[:made]) for made in (3, 3, 2, 1, 0)] == [
        in_turn[3],
        *in_turn[::-1],
    ]
    assert ask("cards", start=start | {"seed": 8}, moves=moves) != in_turn[3]
    assert in_turn[3]["tally"]["losses"] == 1 and "for 10:" in in_turn[3]["moves"][0]["text"]


def test_a_watched_session_is_the_trace_of_its_seed():
    *played, coming = wagerlab.trace("martingale", rounds=9, bankroll=999, seed=4).rows()
    asked = {"system": "martingale", "options": {"bankroll": 999}, "seed": 4}
    watched = ask("watch", **asked, spins=[None] * 8)
    assert [(row["pocket"], row["bankroll"]) for row in watched["rounds"]] == [
        (row["pocket"], f"{row['bankroll']:,}") for row in played
    ]
    assert watched["next"]["bets"] == f"{coming['bets'][0]['amount']} on black"
    assert "cannot come" in errors("watch", **asked, spins=["00"])["watch"]


def test_a_files_mistakes_come_with_their_lines():
    assert "line 2" in errors("open", **upload("\nbets = { rd = 1 }"))["file"]


def test_nets_follow_the_zero_rule():
    bets = [["rouge", 1], ["1st 12", 2], ["previous dozen", 9]]
    laid = ask("felt", bets=bets, options={"unit": "5", "zero_rule": "la-partage"})
    assert [laid["nets"][pocket] for pocket in ("0", "1", "2", "14")] == ["−12.50", "+25", "+15", "−5"]
    assert laid["positions"] == ["red", "dozen 1", None]


def test_a_system_is_never_a_path_or_python(tmp_path):
    script = tmp_path / "system.py"
    script.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    spins = {"file": upload("1 2 3")}
    for system in (str(script), str(ROOT / "examples" / "two-dozens.toml"), "computer"):
        for route, more in (("analyze", {}), ("report", {}), ("file", {}), ("backtest", spins)):
            assert "system" in errors(route, system=system, **more)
    assert "never runs" in errors("open", **upload(script.read_text(), "a.py"))["file"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("key", ["workers", "executor", "sessions", "exact", "progress", "set", "game"])
def test_only_session_options_are_taken(key):
    assert key in str(errors("analyze", system="flat", options={key: "2"}))
    assert key in errors("analyze", system="flat", **{key: "2"})


@pytest.mark.parametrize(
    "system",
    [
        [],
        {},
        {"bets": [["red"]]},
        {"bets": [["red", 1], ["red", 2]]},
        {"bets": [["red", float("nan")]]},
        {"bets": [["\ud800", 1]]},
        {"progression": {"name": ["x"]}},
        {"progression": [[1]], "wait": {"stages": [1]}},
        {"stages": []},
        {"progression": json.loads("[" * 190 + "]" * 190)},
        {"rules": [{"if": json.loads('["not", ' * 190 + "1" + "]" * 190)}]},
        {"stages": [{"name": "a", "bets": [["red", 1]], "win": [3], "on": [[1]]}]},
    ],
)
def test_a_malformed_system_gets_a_message(system):
    assert all(errors("analyze", system=system).values())
