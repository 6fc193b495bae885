"""A number is taken once, when its box is left, and other values of it can be tried."""

import tomllib

from playwright.sync_api import expect
from web.slow.as_described import press, rule
from web.slow.building import choose
from web.using import PHONE, downloaded, drop_file, enter, figure, set_options, settled, spot


def retype(page, selector, text):
    """Type over a box, and stay in it."""
    page.locator(selector).select_text()
    page.keyboard.type(text)


def test_nothing_is_asked_about_half_a_number(bench):
    asked = []
    bench.on("request", lambda sent: "analyze" in sent.url and asked.append(sent.post_data_json["options"]))
    retype(bench, "#field-rounds", "77")
    bench.keyboard.press("Escape")
    expect(bench.locator("#field-rounds")).to_have_value("200")
    retype(bench, "#field-rounds", "12")
    bench.keyboard.press("Enter")
    retype(bench, "#field-rounds", "03")
    bench.keyboard.press("Tab")
    figure(bench, "rounds").to_have_text("3.00")
    assert {options["rounds"] for options in asked} == {"12", "03"}
    press(bench, "#undo")
    expect(bench.locator("#field-rounds")).to_have_value("12")


def test_what_is_being_typed_goes_into_whatever_is_done_next(bench, tmp_path):
    retype(bench, "#field-rounds", "9")
    press(bench, "#undo")
    expect(bench.locator("#field-rounds")).to_have_value("200")
    retype(bench, "#field-rounds", "2")
    bench.reload()
    figure(bench, "rounds").to_have_text("2.00")
    for pins, rounds in enumerate("34", 1):
        retype(bench, "#field-rounds", rounds)
        press(bench, "#pin")
        expect(bench.locator("#pin")).to_have_text(f"Pinned ({pins})")
    retype(bench, "#units-0", "7")
    assert tomllib.loads(downloaded(bench, "#download", tmp_path).read_text())["bets"] == {"red": 7}
    retype(bench, "#field-wait", "2")  # whose sentence moves the felt down
    spot(bench, "17").click(delay=50)
    expect(bench.locator(".placed span")).to_have_text(["red", "17"])
    expect(bench.locator("#waiting")).to_contain_text("2 in a row")
    retype(bench, "#field-bankroll", "987")
    press(bench, "#share")
    expect(bench.locator("#sharing")).to_be_visible()
    settled(bench)
    assert "bankroll 987" in bench.input_value("#share-text")
    bench.keyboard.press("Escape")
    retype(bench, "#field-unit", "3")
    drop_file(bench, "a.toml", '# wagerlab analyze a.toml --unit 5 --rounds 2\nbets = "odd"')
    expect(bench.locator("#field-unit")).to_have_value("5")
    press(bench, "#undo")
    expect(bench.locator("#field-unit")).to_have_value("3")


def test_another_value_is_taken_by_keyboard_as_one_edit(bench):
    set_options(bench, rounds=6, kind="own-stakes")
    bench.press("#field-progression", "Alt+Enter")
    bench.select_option("#field-values-number", label="Stakes: number 3")
    bench.press("#field-values-number", "Tab")
    bench.keyboard.type("4, 9\n")
    expect(bench.locator("#values tbody button")).to_have_text(["4", "9"])
    settled(bench)
    ahead = bench.inner_text("#values tbody tr:last-child td")
    for key in ("Tab", "Tab", "Enter"):
        bench.keyboard.press(key)
    expect(bench.locator("#field-progression")).to_have_value("1, 2, 9")
    expect(bench.locator("#field-progression")).to_be_focused()
    expect(bench.locator("#headline-ahead")).to_have_text(ahead)
    press(bench, "#undo")
    expect(bench.locator("#field-progression")).to_have_value("1, 2, 4")
    press(bench, "#undo")
    expect(bench.locator("#field-kind")).to_have_value("martingale")


def test_an_amount_in_a_rule_is_tried_as_money_on_a_phone(bench):
    bench.set_viewport_size(PHONE)
    set_options(bench, rounds=6)
    press(bench, "#add-rule")
    choose(rule(bench, 1), "Action", "leave the table")
    amount = rule(bench, 1).get_by_label("Amount", exact=True)
    enter(amount, "40")
    amount.click()
    press(bench, "#try-these")
    expect(bench.locator("#values tbody tr")).to_have_count(9)
    settled(bench)
    assert bench.evaluate("document.getElementById('values').scrollWidth <= innerWidth")
    ahead = bench.inner_text("#values tbody td")
    bench.locator("#values .choice").first.click()
    expect(amount).to_have_value("10")
    expect(bench.locator("#headline-ahead")).to_have_text(ahead)
    press(bench, "#notices .primary")
    expect(amount).to_have_value("40")
