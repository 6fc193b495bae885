"""A whole game of each kind in a real browser."""

from playwright.sync_api import expect

import wagerlab
from wagerlab.higher_lower import Match, deal
from wagerlab.roulette import Wheel
from wagerlab.roulette.layout import colour


def test_roulette_to_the_last_chip(page):
    wheel, money = Wheel("european", seed=1), 100
    page.emulate_media(reduced_motion="no-preference")
    page.goto("/roulette.html?seed=1")
    for bet in ("17", "split 17-20", "voisins"):
        page.click(f'[data-bet="{bet}"]')
    expect(page.locator("#stake")).to_have_text("11")
    page.click("[data-do=undo]")
    page.click("[data-do=double]")
    expect(page.locator("#stake")).to_have_text("4")
    page.click("[data-do=spin]")
    expect(page.locator("#result")).to_have_text("No more bets.")
    assert wheel.next().pocket == "17"
    money += 2 * 35 + 2 * 17
    expect(page.locator("#result")).to_have_text("17 black. You win 104.")
    page.emulate_media(reduced_motion="reduce")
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
    page.goto("/cards.html?seed=7")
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
