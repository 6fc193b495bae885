"""Building a system from menus, watching it play, and playing it on other games, in a real browser."""

import random
import re
import shlex
import tomllib
from pathlib import Path

from playwright.sync_api import expect
from systems.generated import Maker
from web.using import (
    PHONE,
    assert_within_reach,
    double_click,
    downloaded,
    drop_file,
    enter,
    figure,
    set_options,
    spot,
)

import wagerlab
from wagerlab.betting.files import to_toml
from wagerlab.betting.files.problems import SYSTEM_FILE
from wagerlab.core.toml.plain import plain
from wagerlab.workbench.requests import Work
from wagerlab.workbench.rewriting import rewritten

REAL = Path(__file__).parents[2] / "systems" / "real"
# The words on view in each row of the rules card, and what its boxes hold.
SENTENCES = """() => [...document.querySelectorAll('.sentence')].map((sentence) =>
  [...sentence.querySelectorAll('.plain, .word:not(.more) > span, input')]
    .map((part) => part.value ?? part.textContent).filter(Boolean).join(' '))"""


def choose(row, menu, words, nth=0):
    select = row.get_by_label(menu, exact=True).nth(nth)
    select.focus()
    select.select_option(label=words)


def test_a_system_built_from_menus_is_the_file_that_it_reads_as(bench, tmp_path):
    set_options(bench, kind="flat", rounds=2, unit=1, goal="")
    bench.click("#clear")
    for button in ("#add-counter", "#add-pick", "#add-rule"):
        double_click(bench, button, 150)
    counter, pick, rule = (bench.locator(at) for at in ("#counters-0", "#picks-0", "[data-field='rules[1]']"))
    choose(pick, "Chosen by", "whichever came last")
    choose(pick, "Bet", "the colours")
    choose(bench.locator("#chip-0"), "Size of the chip on pick: what it is", "counter")
    choose(rule, "Condition: what it is", "the result is …")
    choose(rule, "Add to this rule", "or …")
    choose(rule, "Condition", "the result is …", 1)
    choose(rule, "Bet", "0", 1)
    choose(rule, "Action", "add … to …")
    choose(rule, "What it changes", "counter")
    enter(rule.get_by_label("Amount", exact=True), "")
    expect(rule.locator(".error")).to_have_text("A number is missing here.")
    enter(rule.get_by_label("Amount", exact=True), "36")
    for row, name in ((counter, "stakes"), (pick, "redder")):  # on the way, each is a name that is in use
        row.locator(".name").select_text()
        bench.keyboard.type(name + "\n")
    assert bench.evaluate(SENTENCES)[3:] == [
        "When the result is red or the result is 0 then add 36 to stakes",
        "Bet stakes units on redder",
    ]
    # The first spin has no bet. The second has 37 after a red, 1 after a black, and none after a zero.
    figure(bench, "wagered").to_have_text(f"{(18 * 37 + 18) / 37:.2f}")
    saved = tomllib.loads(downloaded(bench, "#download", tmp_path).read_text())
    assert saved["rules"] == [{"if": "hit red or hit 0", "add": {"stakes": 36}}]
    assert (saved["bets"], saved["picks"]) == (
        {"redder": "stakes"},
        {"redder": {"from": "colours", "by": "latest"}},
    )
    counter.get_by_label("Remove stakes").click()
    expect(counter.locator(".error")).to_contain_text("is used by")
    bench.click("#pin")
    sentence = "When the result is red or the result is 0, add 36 to “stakes”."
    expect(bench.locator("#pins .what")).to_contain_text(sentence)
    assert sentence in downloaded(bench, "#report", tmp_path).read_text("utf-8")
    assert_within_reach(bench)
    bench.set_viewport_size(PHONE)
    assert_within_reach(bench)


def test_every_real_system_and_generated_ones_open_as_sentences(bench, tmp_path):
    for seed in range(10):
        (tmp_path / f"{seed}.toml").write_text(
            to_toml(plain(Maker(random.Random(seed)).system(), SYSTEM_FILE))
        )
    set_options(bench, rounds=1)
    figure(bench, "rounds").to_have_text("1.00")
    bench.route("**/api/analyze", lambda route: route.abort())  # the odds are not what is tested
    for path in sorted([*REAL.glob("*.toml"), *tmp_path.glob("*.toml")]):
        with bench.expect_request("**/api/analyze") as sent:
            bench.set_input_files("#system-file", path)
        data = tomllib.loads(path.read_text())
        first_stage = next(iter(data.get("stages", {}).values()), {})
        sentences = bench.evaluate(SENTENCES)
        rules = len(data.get("rules", [])) + len(first_stage.get("rules", []))
        assert sum(text.startswith("When") for text in sentences) == rules, path.name
        assert not re.search("undefined|NaN|object|[{}]", "".join(sentences)), sentences
        asked = Work.model_validate(sent.value.post_data_json).system.to_data()
        assert rewritten(path.read_text(), asked) == path.read_text()


def test_a_pay_table_from_boxes_gives_its_closed_form_and_the_command_agrees(
    bench, cli, tmp_path, monkeypatch
):
    set_options(bench, rounds=1, goal="", unit=100, **{"game-choice": "baccarat"})
    figure(bench, "final").to_have_text("998.94")
    on_baccarat = downloaded(bench, "#download", tmp_path)
    set_options(bench, **{"game-choice": "coin"})
    set_options(bench, **{"game-choice": "own"})
    enter(bench.get_by_label("Weight of tails"), "many")
    expect(bench.locator("#pay-table .error")).to_contain_text("A weight is a number")
    enter(bench.get_by_label("Weight of tails"), "3")
    enter(bench.get_by_label("What heads pays on heads"), "2,5")
    enter(bench.get_by_label("Bet 1", exact=True), "long shot")
    bench.keyboard.press("Enter")
    spot(bench, "long shot").click()
    figure(bench, "final").to_have_text("975.00")  # 200 wins 500 one time in four
    monkeypatch.chdir(tmp_path)
    game = downloaded(bench, "#download-game", tmp_path)
    command = shlex.split(downloaded(bench, "#download", tmp_path).read_text().splitlines()[0])[2:]
    assert cli(*command, "--json").json["figures"]["final"]["value"] == 975
    bench.set_viewport_size(PHONE)
    assert_within_reach(bench)
    set_options(bench, **{"game-choice": ""})
    expect(bench.locator(".placed span")).to_have_text(["red"])
    bench.set_input_files("#system-file", game)
    expect(bench.get_by_label("Weight of tails")).to_have_value("3")
    bench.set_input_files("#system-file", on_baccarat)
    figure(bench, "final").to_have_text("998.94")


def test_stops_limits_and_visits_are_a_click_away_and_travel_with_the_file(bench, cli, tmp_path, monkeypatch):
    bench.click("#more summary")
    set_options(bench, rounds=2, goal="", hard_stop="true")
    expect(bench.locator("[data-field=hard_stop] .error")).to_contain_text("“Stop-loss” or “Trailing stop”")
    set_options(bench, trailing_stop="2.5%", outside_min=10, inside_min=1, visits=2)
    # After a first loss of 10, the bet of 20 could pass the stop of 25.
    figure(bench, "before_stop").to_have_text(f"{19 / 37:.2%}")
    expect(bench.locator("#visits")).to_contain_text(f"{(18 / 37) ** 2:.2%} after one")
    bench.click("#worst summary")
    lowest, largest, streak = (bench.locator("#worst tbody tr").nth(at).locator("td").last for at in range(3))
    for cell, amount in ((lowest, "990"), (largest, "10"), (streak, "1")):
        expect(cell).to_have_text(re.compile(rf"^{amount}\b"))
    saved = downloaded(bench, "#download", tmp_path)
    monkeypatch.chdir(tmp_path)
    ran = cli(*shlex.split(saved.read_text().splitlines()[0])[2:], "--json")
    assert round(ran.json["figures"]["stop_loss"]["value"] * 37, 9) == 19
    set_options(bench, hard_stop="")
    bench.set_input_files("#system-file", saved)
    expect(bench.locator("#field-hard_stop")).to_have_value("true")
    bench.set_viewport_size(PHONE)
    assert_within_reach(bench)


def test_a_pick_that_another_game_cannot_use_is_there_on_coming_back(bench):
    set_options(bench, kind="flat", rounds=2)
    bench.click("#add-pick")
    set_options(bench, **{"game-choice": "baccarat"})
    expect(bench.locator("#notices")).to_contain_text("“pick” now chooses among this game's bets")
    figure(bench, "rounds").to_have_text("2.00")
    bench.get_by_label("Remove pick").last.click()
    expect(bench.locator("#picks-0")).to_have_count(0)
    set_options(bench, **{"game-choice": ""})
    expect(bench.locator("#picks-0")).to_be_visible()
    expect(bench.locator("#stale")).to_be_hidden()


def test_a_renamed_bet_takes_its_chips_rules_and_picks_along_and_its_row_fits_a_phone(bench, tmp_path):
    bench.set_viewport_size({"width": 390, "height": 700})
    set_options(bench, rounds=2, **{"game-choice": "baccarat"})
    set_options(bench, **{"game-choice": "own"})
    text = """
        bets = { "tie" = 1, last = 1 }
        wait = { misses = 1, on = { "tie" = 2 } }
        picks = { last = { from = ["player", "tie"], by = "latest" } }
        rules = [{ if = "hit tie or gap(tie) > 3", add = 1 }]
    """
    drop_file(bench, "ties.toml", text)
    expect(bench.locator("#picks-0")).to_be_visible()
    bench.get_by_label("Bet 3", exact=True).select_text()
    bench.keyboard.type("player\n")
    expect(bench.locator("#pay-table .error")).to_have_text("“player” is in use, so this is still “tie”.")
    for row in bench.locator(".pay-rows li").all():
        assert row.locator("button").bounding_box()["y"] == row.locator("input").first.bounding_box()["y"]
    bench.get_by_label("Bet 3", exact=True).select_text()
    bench.keyboard.type("player pair\n")
    saved = tomllib.loads(downloaded(bench, "#download", tmp_path).read_text())
    assert saved == tomllib.loads(text.replace("tie", "player pair"))


def test_a_wait_for_another_bet_is_built_from_menus_and_outlasts_retyping_its_length(bench, tmp_path):
    waiting = bench.locator("#waiting")
    expect(waiting).to_have_count(0)
    set_options(bench, kind="flat", rounds=3, unit=1, wait=2)
    choose(waiting, "Bet", "dozen 1")
    choose(waiting, "What is waited for", "won")
    choose(waiting, "When to wait again", "only once")
    set_options(bench, wait="")
    set_options(bench, wait=1)
    # The second spin has a bet if the first was in the dozen, and the third if either was.
    figure(bench, "wagered").to_have_text(f"{12 / 37 + 1 - (25 / 37) ** 2:.2f}")
    saved = tomllib.loads(downloaded(bench, "#download", tmp_path).read_text())
    assert saved["wait"] == {"hits": 1, "on": {"dozen 1": 1}, "again": "never"}


def test_stages_built_by_hand_give_the_reference_figures(bench):
    set_options(bench, rounds=1, bankroll=60, goal=90, unit=1, kind="own-stages", reset_on="new high")
    bench.click("#clear")
    spot(bench, "corner 1-2-4-5").click()
    spot(bench, "corner 8-9-11-12").click()
    bench.click("#add-stage")
    for name in ("previous dozen", "neighbours previous 2"):
        bench.fill("#named", name)
        bench.press("#named", "Enter")
    enter(bench.get_by_label("Units on previous dozen"), "3")
    bench.select_option('[id="field-stages.1.win.go"]', label="Go to open")
    bench.select_option('[id="field-stages.1.win.reset"]', "reset")
    enter(bench.locator('[id="field-stages.1.loss.multiply"]'), "twice")
    expect(bench.locator('[data-field="stages.1.loss"] > .error')).to_contain_text("Times: This takes")
    bench.click("#stage-0")
    expect(bench.locator("#stage-tabs .error")).to_contain_text("In “stage 2”")
    bench.click("text=Show me")
    expect(bench.locator('[id="field-stages.1.loss.multiply"]')).to_be_focused()
    enter(bench.locator('[id="field-stages.1.loss.multiply"]'), "2")
    expect(bench.locator("#notes")).to_contain_text("'stage 2' was never played")
    bench.click("#stage-0")
    bench.select_option('[id="field-stages.0.loss.go"]', label="Go to stage 2")
    expect(bench.locator(".does").nth(1)).to_have_text(
        "On a loss: go to “stage 2”, with the stake back to 1."
    )
    bench.click("#stage-1")
    enter(bench.locator("#field-stage-name"), "wider")
    bench.click("#stage-0", delay=50)
    expect(bench.locator("#field-stage-name")).to_have_value("open")
    expect(bench.locator("#stage-1")).to_have_text("wider")
    set_options(bench, rounds=12)
    figure(bench, "goal").to_have_text("40.29%")
    figure(bench, "final").to_have_text("58.41")
    expect(bench.locator("#notes")).not_to_contain_text("never")


def test_stakes_are_read_as_people_type_them_or_refused(bench):
    set_options(bench, rounds=3, kind="own-stakes")
    for typed, read in (("1-2-5", "1-2-5"), ("1,3,9,", "1-3-9"), ("1.5; 2 - 4, 7,", "1.5-2-4-7")):
        set_options(bench, progression=typed)
        expect(bench.locator("#name")).to_have_attribute("placeholder", f"Stakes {read} on red")
    set_options(bench, progression="10,5 2,500", bankroll="2,500", goal="+10,5")
    expect(bench.locator("#name")).to_have_attribute("placeholder", "Stakes 10.5-2500 on red")
    shown_back = ["Read as 10.50, then 2500", "Read as 2500", "Read as +10.50"]
    expect(bench.locator(".reading")).to_have_text(shown_back)
    set_options(bench, progression="1.500")
    expect(bench.locator("[data-field=progression] .error")).to_contain_text("at most two decimals")


def test_choosing_and_adding_change_only_what_they_show(bench):
    set_options(bench, rounds=4, kind="optimal", on="any")
    bench.focus("#field-kind")
    bench.keyboard.type("Martingale", delay=30)
    expect(bench.locator("#field-kind")).to_have_value("martingale")
    figure(bench, "rounds").to_have_text("4.00")
    set_options(bench, kind="own-stages", **{"stages.0.loss.multiply": 2})
    bench.wait_for_selector("#answer[aria-busy=false]")
    before = bench.inner_text("#headline")
    bench.click("#another-loss")
    bench.wait_for_selector("#answer[aria-busy=false]")
    assert bench.inner_text("#headline") == before
    set_options(bench, **{"stages.0.loss[2].go": "leave"})
    figure(bench, "quit").to_be_visible()


def test_the_axis_of_a_large_bankroll_has_distinct_labels(bench):
    set_options(bench, rounds=5, goal="", bankroll="1,000,000")
    expect(bench.locator("#fan .tag")).to_have_text(["start 1M"])
    for chart in ("#fan", "#final"):
        labels = bench.locator(f"{chart} text:not(.tag)").all_text_contents()
        assert len(set(labels)) == len(labels) > 4


def test_estimates_give_way_to_the_figures_of_an_undisturbed_analysis(bench):
    text = 'bets = "0"\nrules = [{ if = "new high", restart = true }, { add = "gap(red)" }]'
    set_options(bench, goal="", unit=1, table_max="", bankroll=9000, rounds=300)
    drop_file(bench, "restless.toml", text)
    expect(bench.locator("#name")).to_have_attribute("placeholder", "Rules on 0")
    expect(bench.locator("#method")).to_contain_text("sessions so far")
    bench.click("#pin")
    alone = wagerlab.analyze(tomllib.loads(text), bankroll=9000, rounds=300, seed=1, workers=1)
    expect(bench.locator("#method")).to_have_text("Simulated")
    expect(bench.locator("#headline-final")).to_have_text(f"{alone.final.value:,.2f}")
    expect(bench.locator("#pins tbody tr")).to_contain_text(f"{alone.final.value:,.2f}")
