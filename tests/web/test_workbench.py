"""The workbench in a real browser."""

import math
import shlex
import tomllib
from pathlib import Path

from playwright.sync_api import expect
from web.using import downloaded, drop_file, figure, set_options, spot

import wagerlab

EXAMPLES = Path(__file__).parents[2] / "examples"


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


def test_stages_built_by_hand_give_the_reference_figures(bench):
    set_options(bench, rounds=1, bankroll=60, goal=90, unit=1, kind="own-stages", reset_on="new high")
    bench.click("#clear")
    spot(bench, "corner 1-2-4-5").click()
    spot(bench, "corner 8-9-11-12").click()
    bench.click("#add-stage")
    for name in ("previous dozen", "neighbours previous 2"):
        bench.fill("#named", name)
        bench.press("#named", "Enter")
    bench.get_by_label("Units on previous dozen").fill("3")
    bench.select_option('[id="field-stages.1.win.go"]', label="Go to open")
    bench.select_option('[id="field-stages.1.win.reset"]', "reset")
    bench.fill('[id="field-stages.1.loss.multiply"]', "twice")
    expect(bench.locator('[data-field="stages.1.loss"] > .error')).to_contain_text("Times: This takes")
    bench.click("#stage-0")
    expect(bench.locator("#stage-tabs .error")).to_contain_text("In “stage 2”")
    bench.click("text=Show me")
    expect(bench.locator('[id="field-stages.1.loss.multiply"]')).to_be_focused()
    bench.fill('[id="field-stages.1.loss.multiply"]', "2")
    expect(bench.locator("#notes")).to_contain_text("No move or rule leads to the stage 'stage 2'")
    bench.click("#stage-0")
    bench.select_option('[id="field-stages.0.loss.go"]', label="Go to stage 2")
    expect(bench.locator(".does").nth(1)).to_have_text(
        "On a loss: go to “stage 2”, with the stake back to 1."
    )
    bench.click("#stage-1")
    bench.fill("#field-stage-name", "wider")
    bench.click("#stage-0", delay=50)
    expect(bench.locator("#field-stage-name")).to_have_value("open")
    expect(bench.locator("#stage-1")).to_have_text("wider")
    set_options(bench, rounds=12)
    figure(bench, "goal").to_have_text("40.29%")
    figure(bench, "final").to_have_text("58.41")
    expect(bench.locator("#notes")).to_be_empty()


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


def test_each_sector_of_the_racetrack_borders_its_own_numbers(bench):
    survey = """() => Object.fromEntries([...document.querySelectorAll('.track .outside')].map((sector) => {
      const corners = (cell) => cell.querySelector('polygon').getAttribute('points').split(' ');
      const numbers = [...document.querySelectorAll('.track [data-pocket]')];
      const beside = numbers.filter((number) => corners(sector).includes(corners(number)[7]));
      const pockets = new Set(beside.map(({dataset}) => +dataset.pocket));
      return [sector.dataset.bet, [...pockets].sort((a, b) => a - b)];
    }))"""
    expect(spot(bench, "tiers")).to_be_visible()
    assert bench.evaluate(survey) == {
        "jeu zero": [0, 3, 12, 15, 26, 32, 35],
        "voisins": [2, 4, 7, 18, 19, 21, 22, 25, 28, 29],
        "orphelins": [1, 6, 9, 14, 17, 20, 31, 34],
        "tiers": [5, 8, 10, 11, 13, 16, 23, 24, 27, 30, 33, 36],
    }


def test_every_position_lies_where_its_numbers_meet_and_the_arrow_keys_reach_it(bench):
    survey = """() => {
      const spots = [...document.querySelectorAll('.felt [data-bet]')], seen = new Set([spots[0]]);
      for (const spot of spots) spot.focus = () => seen.add(spot);  // real focus would restyle each time
      for (const from of seen) for (const way of ['Left', 'Right', 'Up', 'Down']) {
        from.dispatchEvent(new KeyboardEvent('keydown', {key: `Arrow${way}`, bubbles: true}));
      }
      for (const spot of spots) delete spot.focus;
      document.querySelector('.felt').scrollIntoView({block: 'center'});
      return [...seen].map((spot) => {
        const {x, y, width, height} = spot.getBoundingClientRect();
        const [cx, cy] = [x + width / 2, y + height / 2];
        const near = [-2, 2].flatMap((by) => document.elementsFromPoint(cx + by, cy + by));
        const pockets = near.map((element) => element.parentNode?.dataset?.pocket).filter(Boolean);
        return [spot.dataset.bet, document.elementFromPoint(cx, cy).closest('[data-bet]') === spot, pockets];
      });
    }"""
    set_options(bench, rounds=2)
    for wheel, width in (("american", 390), ("triple-zero", 1440), ("european", 1440)):
        bets = {bet["name"]: bet for bet in wagerlab.bets(wheel=wheel).bets}
        bench.set_viewport_size({"width": width, "height": 1000})
        set_options(bench, wheel=wheel)
        expect(bench.locator(".felt [data-bet]")).to_have_count(len(bets))
        found = bench.evaluate(survey)
        assert {name for name, on_top, _ in found if on_top} == set(bets)
        for name, _, pockets in found:
            covers, kind = set(bets[name]["covers"]), bets[name]["kind"]
            assert set(pockets) <= covers
            assert set(pockets) == covers or kind not in ("straight", "split"), name
    spot(bench, "17").press("ArrowRight")
    bench.keyboard.press("Enter")
    spot(bench, "tiers").press("Space")
    spot(bench, "red").press("Delete")
    expect(bench.locator(".placed span")).to_have_text(["split 17-20", "tiers"])
    expect(bench.locator(".felt .chip")).to_have_count(7)
    expect(bench.locator(".track .chip")).to_have_text(["10"])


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
    assert second != first and saved.startswith(f"# ./run analyze {second.name} ") and "--seed 1" in saved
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
    held = []
    bench.route("**/api/analyze", lambda route: held.append(route))
    with bench.expect_request("**/api/analyze"):
        bench.set_input_files("#system-file", second)
    expect(bench.locator("#command")).to_have_text("The command comes with the last figures.")
    held[0].continue_()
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


def test_a_slow_answer_never_overwrites_a_newer_one_and_pins_compare(bench):
    bench.click("#pin")
    held = []
    bench.route("**/api/analyze", lambda route: held.append(route), times=1)
    with bench.expect_request("**/api/analyze"):
        set_options(bench, over_max="reset")
    with bench.expect_event("requestfailed", lambda request: request.url.endswith("analyze")):
        set_options(bench, over_max="stop")
    figure(bench, "goal").to_have_text("69.06%")
    held[0].continue_()
    expect(bench.locator("#pins tbody tr")).to_contain_text(["72.63%", "69.06%"])
    bench.reload()
    bench.set_viewport_size({"width": 340, "height": 700})
    assert bench.locator("#pins .grid").evaluate("grid => grid.scrollWidth <= grid.clientWidth")
    bench.click("#edit-pin-0")
    figure(bench, "goal").to_have_text("72.63%")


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
