"""The main uses of each page, in a real browser. The files in slow/ try the rest, and `.ci/run` runs them."""

import json
import math
import re
import shlex
import tomllib
from pathlib import Path

from playwright.sync_api import expect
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
from wagerlab.higher_lower import Match, deal
from wagerlab.roulette import Wheel
from wagerlab.roulette.layout import colour

EXAMPLES = Path(__file__).parents[2] / "examples"
REAL = Path(__file__).parents[1] / "systems" / "real"


def test_chips_give_the_reference_figures_and_a_reload_keeps_them(bench):
    figure(bench, "final").to_have_text("968.12")
    set_options(bench, when_short="all-in")
    figure(bench, "goal").to_have_text("79.60%")
    figure(bench, "wagered").to_have_text("1,547.91")
    spot(bench, "red").click(button="right")
    expect(bench.locator("#stale")).to_contain_text("Put a chip")
    set_options(bench, kind="flat", wheel="american", bankroll=108, rounds=108, unit=1, goal="")
    spot(bench, "17").click()
    four_hits_or_more = 1 - sum(math.comb(108, k) * 37 ** (108 - k) for k in range(4)) / 38**108
    for _ in range(2):
        expect(bench.locator("#headline-ahead")).to_have_text(f"{four_hits_or_more:.2%}")
        expect(spot(bench, "17")).to_have_attribute("aria-label", "17, 1 staked, nets +35")
        expect(spot(bench, "00")).to_have_attribute("aria-label", "00, nets −1")
        bench.reload()


def test_a_file_round_trips_and_the_command_line_agrees(bench, cli, tmp_path, monkeypatch):
    source = EXAMPLES / "three-strikes.toml"
    set_options(bench, rounds=20)
    bench.set_input_files("#system-file", source)
    expect(bench.locator("#name")).to_have_value("Three strikes")
    first = downloaded(bench, "#download", tmp_path)
    assert first.read_text().split("\n", 1)[1] == source.read_text()
    spot(bench, "17").click()
    second = downloaded(bench, "#download", tmp_path)
    saved = second.read_text()
    assert second != first and f" analyze {second.name} " in saved and "--seed 1" in saved
    expect(bench.locator("#command")).to_contain_text(second.name)
    wanted = tomllib.loads(source.read_text())
    wanted["stages"]["press"]["bets"]["17"] = 1
    assert tomllib.loads(saved) == wanted
    assert "{ red = 1, " in saved
    monkeypatch.chdir(tmp_path)
    final = cli(*shlex.split(saved.splitlines()[0])[2:], "--json").json["figures"]["final"]["value"]
    figure(bench, "final").to_have_text(f"{final:,.2f}")
    assert f"{final:,.2f}" in downloaded(bench, "#report", tmp_path).read_text("utf-8")
    set_options(bench, rounds=3, stop_loss=50)
    third = downloaded(bench, "#download", tmp_path)
    assert third != second
    expect(bench.locator("#command")).to_contain_text(third.name)
    bench.set_input_files("#system-file", second)
    figure(bench, "final").to_have_text(f"{final:,.2f}")
    expect(bench.locator("#command")).to_contain_text(second.name)
    bench.click("#systems")
    expect(bench.locator("#kept b")).to_contain_text(["Three strikes (copy)", "Three strikes"])


def test_a_dropped_file_of_spins_is_backtested_and_its_name_stays_text(bench):
    drop_file(bench, "<b>night<b>.txt", "2\n4\n1\n3\n0\n")  # on red: -10, -20, +40, +10, -10
    expect(bench.locator("#backtest .verdict")).to_contain_text("won 10 in all")
    expect(bench.locator("#backtest")).to_contain_text("<b>night<b>.txt")
    expect(bench.locator("#backtest")).not_to_contain_text("--")
    bench.set_viewport_size({"width": 340, "height": 700})
    bench.wait_for_function("() => document.querySelector('#backtest svg').viewBox.baseVal.width < 340")
    set_options(bench, unit=20)
    expect(bench.locator("#backtest .verdict")).to_contain_text("won 20 in all")
    bench.set_input_files("#spins-file", {"name": "a.txt", "mimeType": "text/plain", "buffer": b""})
    expect(bench.locator("[data-field=spins] .error")).to_be_visible()
    expect(bench.locator("#earlier-spins")).to_have_text("Back to <b>night<b>.txt")
    bench.reload()
    expect(bench.locator("#backtest .verdict")).to_contain_text("won 20 in all")


def test_errors_show_beside_their_field_and_hide_the_old_figures(bench):
    set_options(bench, goal=900)
    expect(bench.locator("[data-field=goal] .error")).to_contain_text("write +900")
    expect(bench.locator("#headline-ahead")).to_be_hidden()
    bench.click("#undo")
    expect(bench.locator("#headline-ahead")).to_be_visible()
    expect(bench.locator(".error")).to_have_count(0)
    spot(bench, "voisins").click()
    set_options(bench, wheel="american")
    expect(bench.locator("#bets .error")).to_contain_text("sector of the european wheel")
    expect(bench.locator(".felt .chip")).to_have_text(["10"])  # red is still there
    set_options(bench, bankroll="lots", unit="-", rounds=0)
    expect(bench.locator("[aria-invalid]")).to_have_count(3)
    expect(bench.locator("#bets .error")).to_be_visible()


def test_a_slow_answer_never_overwrites_a_newer_one(bench):
    bench.click("#pin")
    held = []
    bench.route("**/api/analyze", lambda route: held.append(route), times=1)
    with bench.expect_request("**/api/analyze"):
        set_options(bench, over_max="reset")
    expect(bench.locator("#command")).to_have_text("The command comes with the last figures.")
    with bench.expect_event("requestfailed", lambda request: request.url.endswith("analyze")):
        set_options(bench, over_max="stop")
    figure(bench, "goal").to_have_text("69.06%")
    held[0].continue_()
    expect(bench.locator("#pins tbody tr")).to_contain_text(["72.63%", "69.06%"])


def test_pins_compare_and_outlast_a_reload(bench):
    bench.click("#pin")
    set_options(bench, over_max="stop")
    expect(bench.locator("#pins tbody tr")).to_contain_text(["72.63%", "69.06%"])
    bench.reload()
    bench.set_viewport_size({"width": 340, "height": 700})
    assert bench.locator("#pins .grid").evaluate("grid => grid.scrollWidth <= grid.clientWidth")
    bench.click("#edit-pin-0")
    figure(bench, "goal").to_have_text("72.63%")


def test_an_earlier_releases_pin_comes_to_tell_going_bust_from_running_short(page):
    # With 4, two losses leave 1 for a bet of 4. A win and then two losses leave 2, but the rounds are over.
    work = {"draft": {"bets": [["red", 1]], "progression": {"name": "martingale"}}}
    work["options"] = {"bankroll": "4", "rounds": "3"}
    bust = {"label": "Go bust", "value": (19 / 37) ** 2, "text": "26.37%", "range": ""}
    old = {"name": "Mine", "assumptions": {"Table": "(--over-max cap)"}, "figures": {"bust": bust}}
    pins = json.dumps([{"work": work, "answer": old | {"endings": ["bust"]}}])
    page.add_init_script(f"localStorage['wagerlab.1.pins'] = {json.dumps(pins)}")
    page.goto("./")
    pin = page.locator("#pins tbody tr").first
    expect(pin.locator('[data-label="Go bust"]')).to_have_text("0%")
    expect(pin.locator('[data-label="Go bust or run short"]')).to_have_text("26.37%")
    expect(pin.locator(".split")).to_have_attribute("aria-label", re.compile("Run short.* 26.37%"))
    expect(pin).to_contain_text("bankroll 4")
    expect(pin).not_to_contain_text("--")


def test_watching_shows_the_chips_and_the_rule_and_takes_a_chosen_number(bench):
    set_options(bench, rounds=3, unit=1)
    bench.set_input_files("#system-file", REAL / "part-loss.toml")
    expect(bench.locator("#counters-0")).to_be_visible()
    bench.click("#watch-toggle")
    chips = bench.locator(".felt .chip")
    expect(chips).to_have_text(["10", "10", "6"])
    double_click(bench, '.felt [data-bet="0"]', 150)
    rule = "When every chip loses, add 4 to “big” and add 4 to “small”."
    expect(bench.locator("#watch-last")).to_have_text(f"Spin 1: 0 nets −26. {rule}")
    expect(chips).to_have_text(["14", "14", "10"])
    expect(bench.locator(".felt .hit")).to_have_attribute("data-pocket", "0")
    enter(bench.locator("[data-field='rules[2]']").get_by_label("Amount", exact=True).first, "5")
    expect(chips).to_have_text(["15", "15", "10"])
    assert bench.locator("#watch-choose option").all_inner_texts()[1:] == [*map(str, range(37))]
    bench.select_option("#watch-choose", "3")  # both dozen 1 and column 3 win: 30 + 20 - 15
    expect(bench.locator("#watch-last")).to_contain_text(
        "nets +35. When the bankroll makes a new high, start"
    )
    expect(bench.locator(".standing li").first).to_have_text("Bankroll 1,009")
    bench.click("#watch-ten")
    expect(bench.locator("#watch-next")).to_have_text("The session is over. It has played all its rounds.")
    bench.click("#watch-back")
    expect(bench.locator("#watch-last")).to_contain_text("Spin 2: 3")
    bench.set_viewport_size(PHONE)
    assert_within_reach(bench)
    spot(bench, "0").click()
    expect(bench.locator("#watch-glance")).to_contain_text("Spin 3: 0 nets −26. Bankroll 983.")
    expect(bench.locator("#watch-glance")).to_be_in_viewport(ratio=1)
    bench.click("#watch-toggle")
    expect(bench.locator("#glance")).to_be_in_viewport()
    spot(bench, "17").click()
    expect(chips).to_have_text(["10", "10", "6", "1"])


def test_a_shared_link_opens_beside_the_visitors_work_and_the_command_agrees(bench, cli):
    enter(bench.locator("#name"), "<b>Shared</b>")
    set_options(bench, when_short="all-in")
    figure(bench, "goal").to_have_text("79.60%")
    bench.click("#share")
    expect(bench.locator("#sharing")).to_be_visible()
    link, text = bench.input_value("#share-link"), bench.input_value("#share-text")
    assert text.startswith("<b>Shared</b>\n\n1 on red. Martingale.") and text.endswith(link)
    assert "79.60%" in text and "bankroll 1,000" in text
    assert f"{cli('analyze', link, '--json').json['figures']['goal']['value']:.2%}" == "79.60%"
    bench.click("#close-sharing")
    enter(bench.locator("#name"), "Mine")
    set_options(bench, when_short="stop", over_max="stop")
    bench.goto(link[:-9])
    expect(bench.locator("#notices")).to_contain_text("cut short")
    figure(bench, "goal").to_have_text("69.06%")
    bench.goto(link)
    figure(bench, "goal").to_have_text("79.60%")
    assert "#" not in bench.url
    bench.click("#systems")
    expect(bench.locator("#kept b")).to_have_text(["<b>Shared</b>", "Mine"])


def test_roulette_to_the_last_chip(page):
    wheel, money = Wheel("european", seed=1), 100
    page.goto("./roulette.html?seed=1")
    for bet in ("17", "split 17-20", "voisins"):
        page.click(f'[data-bet="{bet}"]')
    expect(page.locator("#stake")).to_have_text("11")
    page.click("[data-do=undo]")
    page.click("[data-do=double]")
    expect(page.locator("#stake")).to_have_text("4")
    page.click("[data-do=spin]")
    assert wheel.next().pocket == "17"
    money += 2 * 35 + 2 * 17
    expect(page.locator("#result")).to_have_text("17 black. You win 104.")
    page.reload()
    expect(page.locator("#details")).to_have_text("Won: 70 on 17, 34 on split 17-20.")
    page.click("[data-do=repeat]")
    expect(page.locator("#stake")).to_have_text("4")
    page.fill("#line", f"{money} red")
    page.press("#line", "Enter")
    expect(page.locator("[data-field=bets] .error")).to_contain_text(f"you have {money}")
    page.click("[data-do=clear]")
    while money:
        page.fill("#line", f"{money} red")
        page.click("[data-do=spin]")  # which places what is typed
        pocket = wheel.next().pocket
        money = 2 * money if colour(pocket) == "red" else 0
        expect(page.locator("#bankroll")).to_have_text(f"{money:,}")
        expect(page.locator("#recent li").first).to_have_text(pocket)
    expect(page.locator("#details")).to_contain_text("too little left")
    page.select_option("#field-wheel", "american")
    page.click("text=Sit down >> nth=-1")
    expect(page.locator('[data-bet="top line"]')).to_be_attached()
    expect(page.locator("#bankroll")).to_have_text("100")


def test_higher_or_lower_with_the_coach(page):
    match = Match(3, deal(7))
    page.emulate_media(reduced_motion="no-preference")
    page.goto("./cards.html?seed=7")
    page.fill("#cards", "0")
    page.press("#cards", "Enter")
    expect(page.locator("#deal .error")).to_contain_text("from 1 to")
    page.fill("#cards", "3")
    page.press("#cards", "Enter")
    expect(page.locator("#result")).to_have_text("The computer's turn")
    page.click("#skip")
    expect(page.locator("#computer-log li")).to_have_count(3)
    expect(page.locator("#computer-points")).to_have_text(str(match.computer_score))
    for typed in ("105", "2", "abc", "", "10,5"):
        page.fill("#bet", typed)
        page.press("#higher", "Enter")
        expect(page.locator("#move .error")).to_contain_text("Bet a whole number from 10 to 40")
        expect(page.locator("#move .error")).to_contain_text(typed)
    expect(page.locator("#your-log li")).to_have_count(0)
    while not match.turn.over:
        best = wagerlab.hint(match.turn)
        page.click("#hint")
        expect(page.locator("#advice")).to_contain_text(f"{best.guess.capitalize()}, and bet {best.bet}.")
        page.click(f"#{best.guess}")
        match.play(best.guess, best.bet)
        expect(page.locator("#your-log li")).to_have_count(len(match.moves))
        expect(page.locator("#your-points")).to_have_text(str(match.turn.points))
    page.reload()
    tally = {"win": "1 · 0 · 0", "loss": "0 · 1 · 0", "draw": "0 · 0 · 1"}[match.result()]
    expect(page.locator("#tally")).to_have_text(tally)
    page.click("#ask-review")
    expect(page.locator("#review")).to_contain_text("nothing better")
