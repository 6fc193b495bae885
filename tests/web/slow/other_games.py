"""Craps, blackjack, dice and wagers in the workbench, built from players' words with clicks and menus."""

import re

from playwright.sync_api import expect
from web.slow.as_described import assert_bets, press, rule
from web.slow.building import SENTENCES, choose
from web.using import PHONE, assert_within_reach, drop_file, enter, figure, set_options, settled, spot


def at_craps(page, chips, **options):
    """Go to the craps table with flat bets in whole money, and click each of the chips onto its bet."""
    set_options(
        page, **{"rounds": 12, "kind": "flat", "unit": 1, "goal": "", "game-choice": "craps-table"} | options
    )
    press(page, "#clear")
    for at, (bet, amount) in enumerate(chips.items()):
        spot(page, bet).click()
        enter(page.locator(f"#units-{at}"), str(amount))
    return [page.locator(f"#chip-{at}") for at in range(len(chips))]


def assert_rolls(page, first, *turns):
    """Watch a session. Each turn is the roll to click, and all the chips that must then be on the layout."""
    piles = page.locator(".craps .pile")
    press(page, "#watch-toggle")
    for played, (roll, chips) in enumerate([(None, first), *turns]):
        if roll:
            page.click(f'li[data-pocket="{roll}"]')
        expect(page.locator("#watch-last")).to_contain_text(f"Roll {played}: " if roll else "No roll yet")
        assert dict(piles.evaluate_all("all => all.map((p) => [p.dataset.chip, +p.textContent])")) == chips


def test_pass_and_two_come_bets_all_with_double_odds(bench):
    chips = {"pass": 10, "come": 10, "pass odds": 20, "come odds": 20}
    _, come, *_ = at_craps(bench, chips, bankroll=300, goal=400, rounds=20)
    choose(come, "Add to this chip", "only while …")
    choose(come, "Condition", "the number of come bets with a point")
    choose(come, "Comparison", "is under")
    enter(come.get_by_label("Amount", exact=True), "2")
    figure(bench, "goal").to_have_text("26.04%")
    set_options(bench, rounds=3, **{"craps-table.odds": 1})
    line, five = {"pass (6)": 10, "pass odds (6)": 10}, {"come (5)": 10, "come odds (5)": 10}
    assert_rolls(bench, {"pass": 10}, ("6", line | {"come": 10}), ("5", line | five | {"come": 10}))
    expect(bench.locator('.head[data-pocket="6"] .puck')).to_have_text("On")
    bench.click('.head[data-pocket="9"]')
    expect(bench.locator("#watch-roll-out")).to_contain_text(
        "10 on pass (6), 10 on come (5) and 10 on come (9)"
    )
    expect(bench.locator("#watch-roll-out .dice").first).to_be_visible()
    assert not {"spin", "spins", "felt", "wheel", "dozens"} & {*bench.inner_text("main").lower().split()}


def test_place_the_six_press_it_on_each_hit_and_start_again_with_a_new_shooter(bench):
    bench.set_viewport_size(PHONE)
    (six,) = at_craps(bench, {"place 6": 12}, shooters=2)
    for button in ("#add-counter", "#add-rule", "#add-rule"):
        press(bench, button)
    enter(bench.get_by_label("Start", exact=True), "12")
    choose(six, "Size of the chip on place 6: what it is", "counter")
    choose(six, "Add to this chip", "only while …")
    choose(rule(bench, 1), "Condition: what it is", "your bet on … wins")
    choose(rule(bench, 1), "Action", "add … to …")
    choose(rule(bench, 1), "What it changes", "counter")
    enter(rule(bench, 1).get_by_label("Amount", exact=True), "6")
    choose(rule(bench, 2), "Condition: what it is", "the shooter sevens out")
    assert bench.evaluate(SENTENCES)[1:] == [
        "When your bet on place 6 wins then add 6 to counter",
        "When the shooter sevens out then start again",
        "Bet counter units on place 6 only while the point is on",
    ]
    settled(bench)
    assert_within_reach(bench)
    turns = ("6", {"place 6": 12}), ("hard 6", {}), ("4", {"place 6": 18}), ("7", {}), ("9", {"place 6": 12})
    assert_rolls(bench, {}, *turns, ("7", {}))
    expect(bench.locator("#watch-next")).to_contain_text("last shooter has sevened out")
    assert_within_reach(bench)


def test_the_field_after_three_rolls_without_it_doubling_and_home_on_a_12(bench):
    at_craps(bench, {"field": 5}, kind="martingale", wait=3)
    press(bench, "#add-rule")
    choose(rule(bench, 1), "Condition: what it is", "the result is …")
    choose(rule(bench, 1), "Bet", "12")
    choose(rule(bench, 1), "Action", "leave the table")
    assert_rolls(bench, {}, ("5", {}), ("7", {}), ("8", {"field": 5}), ("6", {"field": 10}), ("12", {}))
    expect(bench.locator("#watch-next")).to_contain_text("leaves the table")


def test_each_craps_example_opens_with_its_own_set_up_and_only_at_craps(bench):
    press(bench, "#systems")
    expect(bench.locator("#examples")).to_contain_text("Two dozens")
    expect(bench.locator("#examples")).not_to_contain_text("Iron Cross")
    set_options(bench, rounds=2, **{"game-choice": "craps-table"})
    expect(bench.locator("#examples li")).to_have_count(6)
    press(bench, "#examples >> text=Iron Cross")
    expect(bench.locator(".craps .pile")).to_have_text(["10", "12", "12", "5"])
    set_options(bench, rounds=30, bankroll=300, goal=400)
    figure(bench, "goal").to_have_text("13.13%")
    set_options(bench, **{"game-choice": ""})
    expect(bench.locator("#answer")).not_to_have_class("stale")
    expect(bench.locator("#field-shooters")).to_have_count(0)


def test_house_rules_are_kept_for_each_game_and_change_its_edge(bench):
    bench.set_viewport_size(PHONE)
    set_options(bench, rounds=3, **{"game-choice": "blackjack"})
    expect(spot(bench, "hand")).to_contain_text("house edge 0.62%")
    expect(bench.locator("#add-pick, #named, option[value=kelly], option[value=random]")).to_have_count(0)
    set_options(bench, **{"blackjack.blackjack": "6:5"})
    expect(spot(bench, "hand")).to_contain_text("house edge 1.98%")
    expect(bench.locator("#method")).to_have_text("Computed")
    settled(bench)
    assert_within_reach(bench)
    set_options(bench, **{"game-choice": "wager", "wager.odds": "150"})
    expect(bench.locator("#house .error")).to_contain_text("This takes decimal odds")
    set_options(bench, kind="kelly", **{"wager.odds": "+150"})
    expect(spot(bench, "wager")).to_contain_text("your edge 25.00%")
    expect(bench.locator("#notes")).to_contain_text("your own claim")
    bench.reload()
    set_options(bench, **{"game-choice": "blackjack"})
    expect(bench.locator("#house-words")).to_contain_text("blackjack pays 6:5")


def test_a_multiple_of_ones_own_at_crash(bench):
    set_options(bench, rounds=3, **{"game-choice": "dice"})
    press(bench, "#clear")
    bench.fill("#named", "2.5x")
    press(bench, "#add-named")
    set_options(bench, **{"game-choice": "crash", "crash.edge": "4%"})
    expect(spot(bench, "2.5x")).to_contain_text("wins 38.4% of the time")
    press(bench, "#watch-toggle")
    expect(bench.locator("#watch-next")).to_contain_text("10 on 2.5x")
    bench.click('[data-pocket="2x to 2.5x"]')
    expect(bench.locator("#watch-next")).to_contain_text("20 on 2.5x")
    spot(bench, "2.5x").click()
    expect(bench.locator("#watch-last")).to_contain_text("nets +30")


def test_a_log_is_played_only_in_the_game_that_it_was_chosen_for(bench):
    at_craps(bench, {"field": 5}, rounds=3)
    drop_file(bench, "rolls.txt", "1-1\n3-4\n6-6\n")
    expect(bench.locator("#backtest .verdict")).to_contain_text("15")
    assert not re.search("spin|wheel", bench.inner_text("#backtest-card").lower())
    set_options(bench, **{"game-choice": "crash"})
    expect(bench.locator("#choose-spins")).to_contain_text("rolls.txt is kept for another game")
    settled(bench)
    expect(bench.locator("#backtest")).to_be_empty()
    bench.reload()
    set_options(bench, **{"game-choice": "craps-table"})
    expect(bench.locator("#backtest .verdict")).to_contain_text("15")


def test_one_more_unit_after_a_blackjack_and_back_after_a_loss(bench):
    set_options(bench, rounds=5, kind="flat", **{"game-choice": "blackjack"})
    expect(spot(bench, "hand")).to_be_visible()
    for button in ("#add-rule", "#add-rule"):
        press(bench, button)
    choose(rule(bench, 1), "Condition: what it is", "the result is …")
    choose(rule(bench, 1), "Action", "add … to …")
    choose(rule(bench, 2), "Condition: what it is", "the hand is a loss")
    assert bench.evaluate(SENTENCES)[0] == "When the result is blackjack then add 1 to the stake"
    assert_bets(bench, "10 on", ("blackjack", "20 on"), ("win", "20 on"), ("bust", "10 on"))
    press(bench, "#systems")
    expect(bench.locator("#examples")).to_contain_text("A positive progression at blackjack")
