"""Nothing that a user made is lost: not to another tab, another choice, a dropped request or a restart."""

from playwright.sync_api import expect
from web.driving import serving
from web.using import assert_within_reach, drop_file, enter, figure, set_options, spot


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def lose_next_reply(page, url):
    """Let the server get one request, but not the page its reply."""
    page.route(url, lambda route: (route.fetch(), route.abort()), times=1)


def test_a_second_tab_overwrites_neither_a_system_nor_a_pin(bench):
    set_options(bench, rounds=3)
    enter(bench.locator("#name"), "Mine")
    other = second_tab(bench)
    figure(other, "rounds").to_have_text("3.00")
    spot(bench, "17").click()
    bench.click("#pin")
    spot(other, "20").click()
    expect(other.locator("#notices")).to_contain_text("goes on with a copy")
    other.click("#pin")
    for tab, number in ((bench, "17"), (other, "20")):
        tab.reload()
        expect(tab.locator(".placed span")).to_have_text(["red", number])
        expect(tab.locator("[id^=unpin]")).to_have_count(2)
    other.click("#systems")
    expect(other.locator("#kept b")).to_have_text(["Mine (copy)", "Mine"])
    enter(other.locator("#name"), "Ours")
    expect(other.locator("#kept b")).to_have_text(["Ours", "Mine"])


def test_looking_at_another_system_or_field_drops_nothing(bench):
    set_options(bench, rounds=3, kind="own-stakes", progression="1, 5, 9")
    set_options(bench, kind="own-stages")
    bench.click("#add-stage")
    set_options(bench, kind="martingale")
    bench.reload()
    set_options(bench, kind="own-stages")
    expect(bench.locator("#stage-tabs [id^=stage-]")).to_have_count(2)
    set_options(bench, kind="own-stakes")
    expect(bench.locator("#field-progression")).to_have_value("1, 5, 9")
    bench.click("#as-text summary")
    bench.wait_for_function("() => document.querySelector('#text').value")
    bench.fill("#text", text := bench.input_value("#text").replace("red = 1", "odd = 2"))
    set_options(bench, rounds=4)
    bench.reload()
    bench.click("#download")
    expect(bench.locator("#as-text .error")).to_contain_text("not in use yet")
    expect(bench.locator("#text")).to_have_value(text)
    bench.click("#apply")
    expect(bench.locator(".placed span")).to_have_text(["odd"])
    figure(bench, "rounds").to_have_text("4.00")
    bench.keyboard.press("Control+z")
    expect(bench.locator(".placed span")).to_have_text(["red"])
    bench.keyboard.press("Control+Shift+z")
    expect(bench.locator(".placed span")).to_have_text(["odd"])


def test_systems_are_named_duplicated_deleted_and_started_from_the_gallery(bench):
    set_options(bench, rounds=3)
    enter(bench.locator("#name"), "Mine")
    bench.click("#systems")
    bench.click("#examples >> text=Spread out after a loss")
    figure(bench, "goal").to_have_text("40.29%")
    bench.click("#systems")
    bench.get_by_label("Duplicate Mine").click()
    spot(bench, "17").click()
    bench.reload()
    bench.click("#systems")
    expect(bench.locator("#kept b")).to_have_text(["Mine (copy)", "Mine"])
    bench.get_by_label("Delete Mine (copy)").click()
    expect(bench.locator(".placed span")).to_have_text(["red"])
    bench.click("#notices >> text=Undo")
    expect(bench.locator(".placed span")).to_have_text(["red", "17"])
    bench.get_by_label("Duplicate Mine", exact=True).click()
    expect(bench.locator("#name")).to_have_value("Mine (copy 2)")
    bench.click("#systems")
    bench.click("#built-ins >> text=James Bond")
    expect(bench.locator("#field-kind")).to_have_value("james-bond")


def test_the_workbench_asks_again_after_a_dropped_request_and_keeps_a_large_file(page):
    for route in ("catalog", "analyze"):
        page.route(f"**/api/{route}", lambda route: route.abort(), times=1)
    page.goto("/")
    for _ in range(2):
        page.click("text=Try again")
    expect(page.locator("#headline-ahead")).to_have_text("72.63%")
    set_options(page, rounds=3)
    drop_file(page, "long.csv", "number,remark\n" + f"1,{'x' * 3_000}\n" * 700)
    for _ in range(2):
        expect(page.locator("#backtest .verdict")).to_contain_text("won 7,000 in all")
        page.reload()


def test_a_stale_move_is_refused_and_a_lost_reply_is_not_a_second_move(page):
    page.goto("/cards.html?seed=7")
    page.route("**/api/cards", lambda route: route.abort(), times=1)
    page.click("#deal .primary")
    page.click("text=Try again")
    page.wait_for_selector("#higher")
    other = second_tab(page)
    other.click("#higher")
    expect(other.locator("#your-log li")).to_have_count(1)
    page.click("#lower")
    expect(page.locator("#notices")).to_contain_text("had moved on")
    expect(page.locator("#your-log li")).to_contain_text(["Higher than"])
    assert_within_reach(page)
    lose_next_reply(page, "**/api/cards")
    page.click("#lower")
    page.click("text=Try again")
    expect(page.locator("#your-log li")).to_have_count(2)
    expect(page.locator("#notices")).to_be_empty()
    page.click("#give-up")
    page.click("dialog >> text='Give up'")
    expect(page.locator("#tally")).to_have_text("0 · 1 · 0")


def test_a_table_outlives_a_failed_reload_and_a_restart_and_other_ports_are_pointed_to(bench):
    set_options(bench, rounds=3)
    with serving() as (address, _):
        bench.goto(address)
        expect(bench.locator("#notices")).to_contain_text("are kept for port")
        bench.goto(f"{address}roulette.html?seed=1")
        spot(bench, "17").click()
        bench.click("[data-do=spin]")
        expect(bench.locator("#bankroll")).to_have_text("135")
        lose_next_reply(bench, "**/api/roulette")
        bench.reload()
        bench.click("text=Try again")
        bench.click("[data-do=repeat]")
        expect(bench.locator("#stake")).to_have_text("1")
    bench.click("[data-do=spin]")
    with serving(port=address.split(":")[-1].strip("/")):
        bench.click("text=Try again")
        expect(bench.locator("#recent li")).to_have_count(2)
        expect(bench.locator("#bankroll")).to_have_text("134")


def test_a_spin_is_refused_on_chips_that_another_tab_put_down(page):
    page.goto("/roulette.html?seed=1")
    page.wait_for_selector(".felt")
    other = second_tab(page)
    spot(other, "red").click()
    expect(other.locator("#stake")).to_have_text("1")
    page.click("[data-do=spin]")
    expect(page.locator("#stake")).to_have_text("1")
    expect(page.locator("#recent li")).to_have_count(0)
    page.click("[data-do=spin]")
    expect(page.locator("#result")).to_have_text("17 black. You lose 1.")
