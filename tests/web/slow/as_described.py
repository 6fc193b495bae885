"""Systems built from a player's words with menus alone bet as they were described, and no edit is lost."""

from playwright.sync_api import expect
from web.slow.building import SENTENCES, choose
from web.slow.kept_work import second_tab
from web.using import PHONE, assert_within_reach, drop_file, enter, figure, set_options, settled, spot


def press(page, selector):
    expect(page.locator("button[aria-disabled=true]")).to_have_count(0)  # or it is half of a double click
    page.click(selector)


def rule(page, number):
    return page.locator(f"[data-field='rules[{number}]']")


def assert_bets(page, first, *turns):
    """Watch a session. Each turn is the result to choose, and what the page must then say comes next."""
    press(page, "#watch-toggle")
    expect(page.locator("#watch-next")).to_contain_text(first)
    for played, (result, coming) in enumerate(turns, 1):
        page.select_option("#watch-choose", result)
        expect(page.locator("#watch-last")).to_contain_text(f" {played}: {result}")
        expect(page.locator("#watch-next")).to_contain_text(coming)


def test_double_up_to_40_and_go_home_under_900(bench):
    set_options(bench, rounds=9)
    press(bench, "#add-rule")
    choose(rule(bench, 1), "Condition: what it is", "any spin ends")
    choose(rule(bench, 1), "Action", "cap … at …")
    enter(rule(bench, 1).get_by_label("Amount", exact=True), "4")
    rule(bench, 1).get_by_text("Let the progression move too").click()
    press(bench, "#add-rule")
    choose(rule(bench, 2), "Condition: what it is", "the bankroll")
    choose(rule(bench, 2), "Comparison", "is under")
    enter(rule(bench, 2).get_by_label("Amount", exact=True), "900")
    choose(rule(bench, 2), "Action", "leave the table")
    assert bench.evaluate(SENTENCES)[1] == "When the bankroll is under 900 then leave the table"
    expect(rule(bench, 2).locator(".use")).to_contain_text("Applied in about")
    assert_bets(bench, "10 on", ("2", "20 on"), ("2", "40 on"), ("2", "40 on"), ("2", "leaves the table"))


def test_a_ladder_that_drops_five_but_never_under_one_and_starts_again_at_a_new_high(bench):
    bench.set_viewport_size(PHONE)
    set_options(bench, rounds=9, kind="flat", reset_on="new high")
    press(bench, "#add-counter")
    choose(bench.locator("#chip-0"), "Size of the chip on red: what it is", "counter")
    for number, (result, action, amount) in enumerate(
        (("loss", "add … to …", "3"), ("win", "take away … from …", "5")), 2
    ):
        press(bench, "#add-rule")
        choose(rule(bench, number), "Condition: what it is", f"the spin is a {result}")
        choose(rule(bench, number), "Action", action)
        choose(rule(bench, number), "What it changes", "counter")
        enter(rule(bench, number).get_by_label("Amount", exact=True), amount)
    choose(rule(bench, 3), "Add to this rule", "never let … go below …")
    expect(rule(bench, 3).get_by_label("Add to this rule")).to_be_focused()
    settled(bench)
    assert_within_reach(bench)
    turns = ("2", "40 on"), ("1", "10 on"), ("2", "40 on"), ("2", "70 on"), ("2", "100 on"), ("1", "50 on")
    assert_bets(bench, "10 on", *turns, ("1", "10 on"))


def test_the_last_two_dozens_each_on_its_own_ladder_once_there_are_two(bench):
    set_options(bench, rounds=4, kind="flat")
    for button in ("#clear", "#add-pick", "#add-counter", "#add-rule"):
        press(bench, button)
    pick, chip = bench.locator("#picks-0"), bench.locator("#chip-0")
    choose(pick, "Chosen by", "whichever came last")
    enter(pick.get_by_label("How many", exact=True), "2")
    choose(bench.locator("#counters-0"), "Add to this counter", "a value for each position")
    choose(chip, "Size of the chip on pick: what it is", "counter")
    choose(chip, "Add to this chip", "only while …")
    choose(chip, "Condition", "the number of positions in …")
    enter(chip.get_by_label("Amount", exact=True), "2")
    choose(rule(bench, 1), "Condition: what it is", "any spin ends")
    choose(rule(bench, 1), "Action", "add … to …")
    choose(rule(bench, 1), "What it changes", "counter of losers")
    for row, name in ((bench.locator("#counters-0"), "rung"), (pick, "high"), (pick, "high pair")):
        row.locator(".name").select_text()
        bench.keyboard.type(name + "\n")
    assert bench.evaluate(SENTENCES)[3:] == [
        "When any spin ends then add 1 to rung of losers",
        "Bet rung units on high pair only while the number of positions in high pair is at least 2",
    ]
    assert_bets(bench, "no bet", ("1", "no bet"), ("13", "10 on dozen 1"), ("13", "20 on dozen 1"))
    expect(bench.locator("#watch-next")).to_contain_text("10 on dozen 2")


def test_follow_the_shoe(bench):
    bench.set_viewport_size(PHONE)
    set_options(bench, rounds=4, **{"game-choice": "baccarat"})
    press(bench, "#systems")
    expect(bench.locator("#built-ins")).not_to_contain_text("James Bond")
    press(bench, "#examples >> text=Follow the shoe")
    expect(spot(bench, "banker")).to_contain_text("house edge 1.06%")
    assert_bets(bench, "no bet, since", ("player", "10 on player"), ("tie", "10 on player"))
    spot(bench, "banker").click()
    expect(bench.locator("#watch-next")).to_contain_text("10 on banker")
    assert "spin" not in bench.inner_text("main").lower()


def test_two_stages_whose_second_stakes_the_larger_of_the_streak_minus_one_and_one(bench):
    set_options(bench, rounds=5, kind="own-stages")
    press(bench, "#add-stage")
    spot(bench, "black").click()
    press(bench, "#add-stage-rule")
    chip = bench.locator("#chip-0")
    for words in ("the losing streak", "this minus …", "the larger of …"):
        choose(chip, "Size of the chip on black: what it is", words)
    press(bench, "#stage-0")
    bench.select_option('[id="field-stages.0.loss.go"]', label="Go to stage 2")
    press(bench, "#stage-1")
    press(bench, "text=Remove stage")
    expect(bench.locator("#stages .error")).to_contain_text("“On a loss” in “open”")
    expect(bench.locator("#stages .use")).to_contain_text("Played in")
    assert_bets(bench, "10 on red", ("2", "10 on black"), ("1", "10 on black"), ("1", "20 on black"))
    expect(bench.locator("#stage-0")).to_be_visible()


def test_a_hidden_rule_is_marked_and_one_click_cures_it(bench):
    set_options(bench, rounds=5)
    drop_file(
        bench,
        "a.toml",
        'bets = "red"\nrules = [{ if = "new high", restart = true }, { if = "profit >= 1", leave = true }]',
    )
    rule(bench, 2).get_by_text("Move it above rule 1").click()
    assert bench.evaluate(SENTENCES)[0] == "When the profit is at least 10 then leave the table"
    expect(rule(bench, 1).locator(".use")).to_contain_text("Applied in about")
    enter(rule(bench, 1).get_by_label("Amount", exact=True), "5%")
    expect(rule(bench, 1).get_by_label("Amount", exact=True)).to_have_attribute("aria-invalid", "true")


def test_undo_and_redo_move_one_edit_and_keys_on_a_menu_make_one(bench):
    for rounds in ("3", "4"):
        set_options(bench, rounds=rounds)
        bench.keyboard.press("Tab")
    for _ in range(3):
        bench.press("#field-kind", "ArrowDown")
    bench.keyboard.press("Enter")
    expect(bench.locator("#field-kind")).not_to_have_value("martingale")
    for _ in range(2):
        press(bench, "#undo")
    expect(bench.locator("#field-kind")).to_have_value("martingale")
    figure(bench, "rounds").to_have_text("3.00")
    press(bench, "#redo")
    figure(bench, "rounds").to_have_text("4.00")
    bench.press("#undo", "Control+y")
    expect(bench.locator("#field-kind")).not_to_have_value("martingale")
    press(bench, "#watch-toggle")
    expect(bench.locator("#watch-choose")).to_be_enabled()
    bench.focus("#watch-choose")
    bench.keyboard.type("17\n")
    expect(bench.locator("#watch-last")).to_contain_text("Spin 1: 17")


def test_undoing_a_delete_keeps_what_another_tab_did_meanwhile(bench):
    set_options(bench, rounds=3)
    enter(bench.locator("#name"), "Mine")
    other = second_tab(bench)
    figure(other, "rounds").to_have_text("3.00")
    press(bench, "#systems")
    press(bench, "[aria-label='Delete Mine']")
    spot(other, "20").click()
    expect(bench.locator("#kept b")).to_have_text(["Mine"])
    press(bench, "#undo")
    expect(bench.locator("#kept b")).to_have_text(["Mine", "Mine (copy)"])
    other.reload()
    expect(other.locator(".placed span")).to_have_text(["red", "20"])


def test_a_change_of_game_keeps_the_chips_size_and_a_table_of_ones_own(bench):
    set_options(bench, rounds=2)
    enter(bench.get_by_label("Units on red"), "5")
    set_options(bench, **{"game-choice": "own"})
    expect(bench.get_by_label("Units on heads")).to_have_value("5")
    enter(bench.get_by_label("What heads pays on tails"), "x")
    expect(bench.get_by_label("What heads pays on tails")).to_have_attribute("aria-invalid", "true")
    enter(bench.get_by_label("What heads pays on tails"), "3")
    expect(spot(bench, "heads")).to_contain_text("pays 1 or 3 to 1")
    drop_file(bench, "a.toml", '# wagerlab analyze a.toml --rounds 2 --set size=3\nbets = "odd"')
    expect(bench.locator("#notices")).to_contain_text("--set size=3")
    set_options(bench, **{"game-choice": "own"})
    expect(bench.get_by_label("What heads pays on tails")).to_have_value("3")
    bench.set_input_files("#system-file", {"name": "n.txt", "mimeType": "text/plain", "buffer": b"1 2 3"})
    expect(bench.locator("[data-field=file] .error")).to_contain_text("n.txt is not a system file")


def test_pins_and_kept_systems_can_be_told_apart(bench):
    press(bench, "#pin")
    expect(bench.locator("#pins .legend")).to_contain_text("Reach the goal")
    enter(bench.locator("#name"), "  ")
    set_options(bench, rounds=2, bankroll=700, goal="")
    expect(bench.locator("#name")).to_have_value("")
    press(bench, "#systems")
    expect(bench.locator("#kept")).to_contain_text("Bankroll 700 · One unit 10 · changed")
    bench.fill("#named", "finale 7")
    press(bench, "#add-named")
    expect(bench.locator(".placed span")).to_have_text(["red", "finale 7"])
    press(bench, "#edit-pin-0")
    expect(bench.locator("#name")).to_have_attribute("placeholder", "Martingale on red")
    expect(bench.locator("#name")).to_be_in_viewport()


def test_a_table_starts_on_the_chip_of_its_minimum_and_stops_at_bust(page):
    page.goto("/roulette.html?seed=1")
    set_options(page, bankroll=15, table_min=15)
    page.press("#field-table_min", "Enter")
    expect(page.get_by_label("Chip of 15", exact=True)).to_be_checked()
    spot(page, "red").click()
    page.click("[data-do=spin]")
    expect(page.locator("#bankroll")).to_have_text("0")
    expect(page.locator("[data-do=spin]")).to_be_disabled()


def test_set_aside_stages_keep_their_counter_and_doubted_spins_replace_none(bench):
    set_options(bench, rounds=2)
    drop_file(bench, "night.txt", "2 4 1 3 0")
    expect(bench.locator("#backtest")).to_contain_text("night.txt")
    drop_file(bench, "dice.txt", "1 4 2 6 3 5 " * 30)
    expect(bench.locator("#backtest .verdict")).to_be_visible()
    expect(bench.locator("#earlier-spins")).to_have_text("Back to night.txt")
    drop_file(
        bench,
        "a.toml",
        'counters = { big = 2 }\n[stages.a]\nbets = "red"\n[stages.b]\nbets = { odd = "big" }',
    )
    expect(bench.locator("#counters-0")).to_be_visible()
    set_options(bench, kind="flat")
    press(bench, "[aria-label='Remove big']")
    expect(bench.locator("#counters-0 .error")).to_contain_text("stages that are set aside")
    bench.reload()
    expect(bench.locator("#backtest")).to_contain_text("night.txt")
