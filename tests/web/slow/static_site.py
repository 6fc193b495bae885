"""The static site, from a subfolder of a plain file server: the main uses, and what only it must do."""

import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect
from web import test_pages
from web.driving import hosting
from web.slow import other_games
from web.test_pages import REAL
from web.using import PHONE, assert_within_reach, downloaded, enter, figure, fresh_browser, set_options, spot

import wagerlab

_HOLDS_UP_HTTP = "test_a_slow_answer_never_overwrites_a_newer_one"
globals().update({k: v for k, v in vars(test_pages).items() if k.startswith("test_") and k != _HOLDS_UP_HTTP})
test_craps = other_games.test_pass_and_two_come_bets_all_with_double_odds
test_house_rules = other_games.test_house_rules_are_kept_for_each_game_and_change_its_edge
test_logs = other_games.test_a_log_is_played_only_in_the_game_that_it_was_chosen_for


@pytest.fixture(scope="module")
def address(site):
    with hosting(site) as url:
        yield url


def shown_figures(page):
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    return {
        cell.get_attribute("data-figure"): cell.inner_text() for cell in page.locator("[data-figure]").all()
    }


def wait_until_kept(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def test_a_system_built_on_a_phone_opens_in_a_fresh_browser_to_the_same_figures(browser, address):
    with fresh_browser(browser, address, PHONE) as mine, fresh_browser(browser, address, PHONE) as yours:
        mine.grant_permissions(["clipboard-read", "clipboard-write"])
        page = mine.new_page()
        page.goto("./")
        spot(page, "dozen 2").click()
        set_options(page, kind="dalembert", rounds=30, wheel="american")
        figures = shown_figures(page)
        assert_within_reach(page)
        page.click("#share")
        expect(page.locator("#copied")).to_have_text("The link is copied.")
        other = yours.new_page()
        other.goto(link := page.evaluate("navigator.clipboard.readText()"))
        expect(other.locator("#name")).to_have_attribute("placeholder", "D'Alembert on red and dozen 2")
        assert shown_figures(other) == figures
        assert figures["final"] == f"{wagerlab.analyze(link).figures['final'].value:,.2f}"


def test_simulated_figures_are_the_commands_seed_for_seed(bench, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("slow_new_high", "hot-in-the-last-dozen", "cold-in-each-dozen"):
        before = shown_figures(bench)
        bench.set_input_files("#system-file", REAL / f"{name}.toml")
        figure(bench, "wagered").not_to_have_text(before["wagered"])
        file = downloaded(bench, "#download", tmp_path)
        expect(bench.locator("#command")).to_contain_text(file.name)
        wanted = cli(*shlex.split(file.read_text().splitlines()[0])[2:], "--json").json
        assert wanted["method"] == "simulation"
        for key in ("final", "wagered"):
            shown = shown_figures(bench)[key].split()[0].replace(",", "")
            assert float(shown) == round(wanted["figures"][key]["value"], len(shown.partition(".")[2]))
    bench.click("#worst summary")
    expect(bench.locator("#worst td").first).to_be_attached()
    assert "<svg" in downloaded(bench, "#report", tmp_path).read_text("utf-8")


def test_long_work_gives_way_to_a_spin_and_to_an_edit_without_a_restart(bench):
    restarts = []
    bench.on("worker", lambda worker: restarts.append(worker))
    set_options(bench, goal="", unit=1, bankroll=5000, rounds=4000, kind="oscars-grind")
    expect(bench.locator("#method")).to_contain_text("sessions so far")
    bench.click("#watch-toggle")
    expect(bench.locator("#watch-last")).to_contain_text("No spin yet")
    spot(bench, "17").click()
    expect(bench.locator("#watch-last")).to_contain_text("Spin 1: 17 nets −1.")
    set_options(bench, rounds=1)
    expect(bench.locator("#headline-ahead")).to_have_text(f"{18 / 37:.2%}")
    assert restarts == []


@pytest.mark.parametrize(
    "mishap",
    [
        "WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); }",
        "performance.now = () => { throw new RangeError(); }",
    ],
    ids=["refused", "fatal"],
)
def test_running_out_of_memory_costs_one_answer_and_no_work(bench, mishap):
    enter(bench.locator("#name"), "Mine")
    set_options(bench, goal="", unit=1, bankroll=20000, rounds=1, kind="labouchere")
    expect(bench.locator("#headline-ahead")).to_have_text(f"{18 / 37:.2%}")
    bench.workers[-1].evaluate(f"() => {{ {mishap}; }}")
    set_options(bench, rounds=1000)
    expect(bench.locator("#answer .error")).to_contain_text("memory")
    set_options(bench, rounds=1)
    expect(bench.locator("#headline-ahead")).to_have_text(f"{18 / 37:.2%}")
    expect(bench.locator("#name")).to_have_value("Mine")


def test_a_download_that_fails_can_be_tried_again_and_the_felt_works_meanwhile(page):
    page.context.route("**/libraries.bin", lambda route: route.abort())
    page.goto("./")
    expect(page.locator("#notices")).to_contain_text("could not be loaded")
    spot(page, "17").click()
    expect(page.locator(".felt .chip")).to_have_text(["10", "10"])
    expect(page.locator("#stale")).to_be_visible()
    expect(page.locator("#notices")).to_have_text(re.compile("^The calculator could not be loaded[^…]*$"))
    page.context.unroute("**/libraries.bin")
    page.click("text=Try again")
    expect(spot(page, "17")).to_have_attribute("aria-label", "17, 10 staked, nets +340")


def test_it_works_offline_and_never_mixes_two_versions(browser, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    (old,) = folder.glob("v-*")
    with fresh_browser(browser, None) as context:
        page = context.new_page()
        with hosting(folder) as address:
            page.goto(address)
            wait_until_kept(page)
            # The next version is published, but one of its files cannot be had.
            new = old.rename(folder / "v-000000000000")
            for path in (*folder.glob("*.html"), folder / "offline.js"):
                path.write_text(path.read_text("utf-8").replace(old.name, new.name), "utf-8")
            (new / "licences.txt").unlink()
            page.reload()
            figure(page, "goal").to_have_text("72.63%")
            assert new.name in page.workers[-1].url
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.reload()
        set_options(page, when_short="all-in")
        figure(page, "goal").to_have_text("79.60%")
        page.goto(f"{address}roulette.html?seed=1")
        expect(page.locator("#bankroll")).to_have_text("100")
        assert {name for url in asked for name in re.findall(r"/(v-\w+)/", url)} == {old.name}
