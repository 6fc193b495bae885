"""More systems from players' words, which need the rarer menus, and what the editor does about slips."""

import pytest
from playwright.sync_api import expect
from web.slow.as_described import assert_bets, press, rule
from web.slow.building import SENTENCES, choose
from web.using import PHONE, assert_within_reach, drop_file, enter, set_options, settled


def one_pick(page, *buttons, **options):
    """Leave one chip on the table, on a new pick, and return the rows of the pick and of the chip."""
    set_options(page, rounds=6, goal="", **options)
    for button in ("#clear", "#add-pick", *buttons):
        press(page, button)
    return page.locator("#picks-0"), page.locator("#chip-0")


def test_back_whoever_won_last_ignoring_ties_and_double_after_a_loss(bench):
    bench.set_viewport_size(PHONE)
    pick, _ = one_pick(bench, **{"game-choice": "baccarat"})
    choose(pick, "Chosen by", "whichever came last")
    choose(pick, "Bet", "Remove this", 2)
    assert "tie" not in bench.evaluate(SENTENCES)[0]
    settled(bench)
    assert_within_reach(bench)
    turns = ("player", "10 on player"), ("banker", "20 on banker"), ("tie", "20 on banker")
    assert_bets(bench, "no bet", *turns, ("banker", "10 on banker"))


def test_two_corners_that_touch_the_last_dozen_and_do_not_overlap(bench):
    bench.set_viewport_size(PHONE)
    dozen, _ = one_pick(bench, "#add-pick", kind="flat")
    corners = bench.locator("#picks-1")
    press(bench, "[aria-label='Remove pick'] >> nth=0")  # its chip
    choose(dozen, "Chosen by", "whichever came last")
    choose(corners, "Bet", "the corners")
    choose(corners, "Chosen by", "taken in order")
    enter(corners.get_by_label("How many", exact=True), "2")
    choose(corners, "Add to this pick", "only touching …")
    choose(corners, "Bet", "pick", 1)
    choose(corners, "Add to this pick", "with no number shared among them")
    settled(bench)
    assert_within_reach(bench)
    assert_bets(bench, "no bet", ("17", "10 on corner 10-11-13-14 and 10 on corner 16-17-19-20."))


def test_keep_the_dozen_that_came_and_add_the_latest_after_each_loss(bench):
    pick, _ = one_pick(bench, "#add-rule", kind="flat")
    choose(pick, "Chosen by", "whichever came last")
    choose(pick, "For how long", "held, and added to when more are wanted")
    for words in ("the losing streak", "this plus …"):
        choose(pick, "How many: what it is", words)
    choose(rule(bench, 1), "Condition: what it is", "the spin is a win")
    turns = ("1", "10 on dozen 1."), ("13", "10 on dozen 1 and 10 on dozen 2"), ("13", "Next: 10 on dozen 2.")
    assert_bets(bench, "no bet", *turns)


def test_the_last_colour_for_1_3_then_7_as_losses_mount_but_nothing_after_a_zero(bench):
    pick, chip = one_pick(bench, kind="flat")
    choose(pick, "Bet", "the colours")
    choose(pick, "Chosen by", "whichever came last")
    choose(pick, "Add to this pick", "and nothing after a zero")
    for words in ("the losing streak", "this plus …", "the entry at place … of …"):
        choose(chip, "Size of the chip on pick: what it is", words)
    for at, units in ((2, "3"), (3, "7")):
        enter(chip.get_by_label("Size of the chip on pick", exact=True).nth(at), units)
    turns = ("1", "10 on red"), ("2", "30 on black"), ("0", "no bet"), ("1", "70 on red"), ("1", "10 on red")
    assert_bets(bench, "no bet", *turns)


def test_every_dozen_asleep_for_two_spins_on_its_own_ladder_until_they_add_up_to_six(bench):
    pick, chip = one_pick(bench, "#add-counter", "#add-rule", "#add-rule", kind="flat")
    choose(pick, "How many: what it is", "all")
    choose(pick, "Add to this pick", "if it has slept at least … spins")
    enter(pick.locator("[data-amount]"), "2")
    choose(bench.locator("#counters-0"), "Add to this counter", "a value for each position")
    choose(chip, "Size of the chip on pick: what it is", "counter")
    choose(rule(bench, 1), "Condition: what it is", "any spin ends")
    choose(rule(bench, 1), "Action", "add … to …")
    choose(rule(bench, 1), "What it changes", "counter of losers")
    choose(rule(bench, 1), "Add to this rule", "try the next rule too")
    choose(rule(bench, 2), "Condition: what it is", "the sum of counter")
    enter(rule(bench, 2).get_by_label("Amount", exact=True), "6")
    choose(rule(bench, 2), "Action", "leave the table")
    turns = (
        ("1", "no bet"),
        ("1", "10 on dozen 2 and 10 on dozen 3"),
        ("1", "20 on dozen 2 and 20 on dozen 3"),
    )
    assert_bets(bench, "no bet", *turns, ("1", "leaves the table"))


@pytest.mark.parametrize(
    ("text", "cure", "sentence"),
    [
        ('bets = "p"\npicks.p = { from = ["17", "20"] }', "Bet on all of them", "p is all of 17 and 20"),
        (
            'bets = "red"\npicks.p = { from = "dozens", by = "latest" }',
            "Put a chip on it",
            "Bet 1 units on p",
        ),
        (
            'bets = { red = "n" }\nreset_on = "new high"\ncounters.n = 1\n'
            'rules = [{ if = "loss", add = { n = 1 } }]',
            "Put them back too",
            "When the bankroll makes a new high then start again",
        ),
    ],
)
def test_a_cure_is_one_click_and_leaves_the_focus_near(bench, text, cure, sentence):
    set_options(bench, rounds=4)
    drop_file(bench, "a.toml", text)
    (button := bench.get_by_role("button", name=cure)).press("Enter")
    expect(button).to_have_count(0)
    assert any(sentence in each for each in bench.evaluate(SENTENCES))
    expect(bench.locator("#editor :focus")).to_be_in_viewport()
