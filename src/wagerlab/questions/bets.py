"""`wagerlab.bets`: what bets a game has, and what they pay."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from wagerlab.core.document import Json, Part, inline, optional
from wagerlab.core.errors import InputError, InvalidBet
from wagerlab.core.messages import Note
from wagerlab.craps.bets import NAMED, ON_A_POINT
from wagerlab.craps.dice import ROLLS, ways
from wagerlab.craps.payout import ANY_POINT, LOST, House, edge_with_odds, pays, prospect
from wagerlab.display import words
from wagerlab.display.blocks import Block, Grid, Heading, Paragraph
from wagerlab.games.craps.layout import CrapsLayout
from wagerlab.games.registry import find_game, read_setup
from wagerlab.questions.assumptions import note_blocks
from wagerlab.questions.options import GameName, HouseRules, Wheel, ZeroRule
from wagerlab.questions.result import Result
from wagerlab.roulette.layout import Layout, colour, layout_for
from wagerlab.roulette.names import CALL_BETS, Chips, chips_of
from wagerlab.roulette.odds import chance, house_edge, payouts
from wagerlab.roulette.outcome import Odds as Pays
from wagerlab.roulette.outcome import Outcome


class Odds(Part):
    """The pockets that a bet `covers`, its `chance` of winning and its house `edge`."""

    covers: Sequence[str]
    chance: float
    edge: float


class Payout(Part):
    """One thing that a bet can pay to 1, and its chance. 0 is a push, and -1 the loss of the stake."""

    pays: float
    chance: float


class Position(Part):
    """A bet, which `pays` so many to 1 on its likeliest win. A game file's bets list all their `payouts`."""

    name: str
    kind: str
    pays: float
    odds: Odds = inline()
    payouts: Sequence[Payout] | None = optional()
    times: int | None = optional()  # the most that its stake can grow to within a round, in opening stakes


class PlacedChips(Part):
    """So many chips on one position."""

    bet: str
    count: int


class CallBet(Part):
    """Chips on several positions that go by one name, such as voisins."""

    name: str
    kind: str
    chips: Sequence[PlacedChips]
    odds: Odds = inline()


class BetsSetup(Part):
    """The options that decide the odds. A pay table has only its `game`, and standard roulette has none."""

    title: str = optional("")  # of a game file
    game: str | None = optional()
    wheel: str | None = optional()
    zero_rule: str | None = optional()
    house: Mapping[str, object] = optional(())
    house_words: Sequence[str] = optional(())  # each of those rules as people say it
    play: str = optional("")  # how the game is played, where its bets do not say


class Pocket(Part):
    """A pocket and its colour. On a changed wheel it has its own `chance`."""

    pocket: str
    colour: str
    chance: float | None = optional()


class GameResult(Part):
    """One way that a round of a pay table can end, and its chance."""

    result: str
    chance: float
    net: float | None = optional()  # in opening stakes, where a game's one bet can be raised


class Bets(Result, kw_only=True):
    """A wheel's pockets in clockwise order or a pay table's results, the bets, and a wheel's call bets."""

    command: str = "bets"
    setup: BetsSetup
    pockets: Sequence[Pocket] | None = optional()
    results: Sequence[GameResult] | None = optional()
    bets: Sequence[Position]
    call_bets: Sequence[CallBet]
    notes: Sequence[Note] = optional(())  # on a game's file

    def rows(self) -> list[Json]:
        """Return a dict for each position, ready for `pandas.DataFrame`."""
        return list(self["bets"])

    def _blocks(self) -> list[Block]:
        return bet_blocks(self)


def bets(
    *,
    game: GameName | None = None,
    house: HouseRules | None = None,
    wheel: Wheel | None = None,
    zero_rule: ZeroRule | None = None,
) -> Bets:
    """Return every bet of a game, roulette unless told, with its payout, its chance and its house edge."""
    entry = find_game(game, house)
    if not entry.for_money:
        text = "{title} has no table of bets. Leave out {option.game}."
        raise InputError(text, "game", code="no-bets-table", title=entry.words.title)
    setup = read_setup(entry, {"house": house, "wheel": wheel, "zero_rule": zero_rule})
    layout, stated = layout_for(setup), entry.layout is not None
    shown = BetsSetup(
        entry.words.title,
        entry.name,
        house=dict(setup.house),
        house_words=entry.house_words(setup),
        play=entry.play,
    )
    if isinstance(layout, CrapsLayout):
        return _craps_bets(shown, layout.house)
    positions = [_position(layout, outcome, setup.zero_rule, stated) for outcome in layout.covers]
    weights = Counter[str]()
    for winning, weight in zip(layout.bins, layout.chance.weights, strict=True):
        weights[winning.pocket] += weight
    chances = {pocket: weights[pocket] / layout.chance.total for pocket in layout.pockets}
    notes = entry.cautions(setup, uses_on=False)
    if not entry.has_wheel:
        raised = next(iter(layout.growth), None) if len(layout.covers) == 1 else None
        nets = {result: _number(won.odds_on(raised)) for result, won in layout.bin_of.items() if raised}
        results = [GameResult(result, share, nets.get(result)) for result, share in chances.items()]
        return Bets(setup=shown, results=results, bets=positions, call_bets=[], notes=notes)
    return Bets(
        setup=BetsSetup(
            entry.words.title * stated, entry.name if stated else None, setup.wheel, setup.zero_rule
        ),
        pockets=[Pocket(p, colour(p), share if stated else None) for p, share in chances.items()],
        bets=positions,
        call_bets=_call_bets(layout),
        notes=notes,
    )


def _craps_bets(setup: BetsSetup, house: House) -> Bets:
    """Return the bets of the craps table, each as it comes out in the end. Odds are listed for each point."""
    listed = []
    for position in (*(p for p in NAMED if not p.is_odds), *(p for p in ON_A_POINT if p.is_odds)):
        ends, paid = prospect(position, house), [(r, pays(position, r, ANY_POINT, house)) for r in ROLLS]
        wins = Counter(odds for _, odds in paid if odds > 0)
        shares = {odds: ends.wins * count / wins.total() for odds, count in wins.items()}
        shares |= {LOST: ends.loses, 0: 1 - ends.wins - ends.loses}
        covers = [str(total) for total in sorted({roll.total for roll, odds in paid if odds > 0})]
        odds = Odds(covers, float(ends.wins), float(ends.edge))
        payouts = [Payout(_number(pays), float(share)) for pays, share in shares.items() if share]
        listed.append(
            Position(str(position), position.kind, _number(wins.most_common()[0][0]), odds, payouts)
        )
    text = (
        "Odds need a line or come bet. With the most odds behind it, the house edge on all that is staked is "
        "{take:.2%} for pass or come and {lay:.2%} for the don't side, and the average loss stays the same."
    )
    take, lay = (float(edge_with_odds(line, house)) for line in ("pass", "dont-pass"))
    results = [GameResult(str(total), ways(total) / len(ROLLS)) for total in range(2, 13)]
    notes = [Note("with-odds", text, take=take, lay=lay)]
    return Bets(setup=setup, results=results, bets=listed, call_bets=[], notes=notes)


def _position(layout: Layout, outcome: Outcome, zero_rule: str, in_full: bool) -> Position:
    listed = [Payout(_number(odds), float(share)) for odds, share in payouts(layout, outcome).items()]
    name, odds = outcome.name.lower(), _odds(layout, ((outcome, 1),), zero_rule)
    times = layout.growth[outcome].times if outcome in layout.growth else None
    return Position(
        name, layout.kinds[outcome], _number(outcome.odds), odds, listed if in_full else None, times
    )


def _number(odds: Pays) -> float:
    return odds if isinstance(odds, int) else float(odds)


def _call_bets(layout: Layout) -> list[CallBet]:
    names = [(name, "sector") for name in CALL_BETS]
    names += [(f"neighbours {pocket} 2", "neighbours") for pocket in sorted(layout.pockets, key=_on_felt)]
    names += [(f"finale {digit}", "finale") for digit in range(10)]
    listed = []
    for name, kind in names:
        try:
            chips = chips_of(layout, name)
        except InvalidBet:  # a sector of another wheel
            continue
        placed = [PlacedChips(outcome.name.lower(), count) for outcome, count in chips]
        listed.append(CallBet(name, kind, placed, _odds(layout, chips)))
    return listed


def _odds(layout: Layout, chips: Chips, zero_rule: str = "none") -> Odds:
    covers = sorted({pocket for outcome, _ in chips for pocket in layout.covers[outcome]}, key=_on_felt)
    return Odds(covers, float(chance(layout, chips)), float(house_edge(layout, chips, zero_rule)))


def _on_felt(pocket: str) -> tuple[float, int, str]:
    """Order pockets and results: numbers by size, with 0 before 00, and then names."""
    return (int(pocket), len(pocket), "") if pocket.isdecimal() else (math.inf, 0, pocket)


_EDGE = "The house edge is the share of every stake that is lost on average, whatever the system."
_CRAPS_KINDS = {f"{d}pass odds": f"{d}pass odds or {d}come odds on" for d in ("", "dont-")}
Row = tuple[str, ...]
_MOST_ROWS, _MOST_NAMED, _MOST_ODDS = 100, 8, 3


def bet_blocks(listed: Bets) -> list[Block]:
    """Return the table of bets, and which of them favour the player, if any do."""
    blocks = _of_a_wheel(listed) if listed.results is None else _of_a_pay_table(listed, listed.results)
    return [*blocks, *_favourable(listed), *note_blocks(listed.notes)]


def _of_a_wheel(listed: Bets) -> list[Block]:
    """Return a row for each kind of bet, and one for each kind of call bet."""
    setup, pockets = listed.setup, len(listed.pockets or ())
    rule = "" if setup.zero_rule == "none" else f", {setup.zero_rule}"
    wheel = (
        f"{setup.title or setup.game}, a changed {setup.wheel} wheel"
        if setup.game
        else f"the {setup.wheel} wheel"
    )
    kinds = sorted(_by_kind(listed.bets), key=lambda group: -group[0].pays)
    positions = [
        (
            group[0].kind,
            _example(group),
            str(len(group)),
            _pays(group),
            *_chance_and_edge([bet.odds for bet in group]),
        )
        for group in kinds
    ]
    calls = [bet for bet in listed.call_bets if bet.kind == "sector"]
    calls += [bet for bet in listed.call_bets if bet.name in ("neighbours 17 2", "finale 7")]
    called = [
        (
            bet.name,
            str(sum(chip.count for chip in bet.chips)),
            str(len(bet.odds.covers)),
            *_chance_and_edge([bet.odds]),
        )
        for bet in calls
    ]
    return [
        Heading(f"Bets on {wheel} ({pockets} pockets{rule})"),
        Grid(("kind", "written", "positions", "pays", "chance", "house edge"), positions, "llrrrr"),
        Grid(("call bet", "chips", "numbers", "chance", "house edge"), called),
        Paragraph(
            f"{_EDGE} neighbours takes any number and how many on each side; finale takes any last digit."
        ),
    ]


def _of_a_pay_table(listed: Bets, results: Sequence[GameResult]) -> list[Block]:
    at_craps = "field-12" in listed.setup.house
    bets: list[Row] = [
        (bet.name, _pays([bet]), words.chance(bet.odds.chance), _push(bet), words.edge_share(bet.odds.edge))
        for bet in listed.bets[:_MOST_ROWS]
    ]
    if at_craps:
        bets = _as_dealers_say(listed.bets, bets)
    width = 2 if results[0].net is None else 3
    chances = [
        (r.result, words.chance(r.chance), f"{r.net:+g}" if r.net else "0")[:width]
        for r in results[:_MOST_ROWS]
    ]
    counts = {"bets": len(listed.bets), "results": len(results)}
    cut = [f"{_MOST_ROWS} of {count:,} {name}" for name, count in counts.items() if count > _MOST_ROWS]
    rounded = any(payout.pays % 1 for bet in listed.bets for payout in bet.payouts or ())
    closing = _EDGE + " Winnings are rounded down to the cent, which can add a little to it." * rounded
    if at_craps:
        closing += " A bet that takes several rolls counts once, when it wins or loses."
    if any(bet.times for bet in listed.bets):
        closing += " Where a stake is raised, the odds and the house edge are on the opening stake."
    closing += f" These are the first {words.listed(cut)}; the JSON result lists all." if cut else ""
    return [
        Heading(f"Bets: {listed.setup.title or listed.setup.game}"),
        *[Paragraph(f"House rules: {', '.join(listed.setup.house_words)}.")] * bool(listed.setup.house),
        *[Paragraph(f"Play: {listed.setup.play}.")] * bool(listed.setup.play),
        Grid(("bet", "pays", "wins", "pushes", "house edge"), bets),
        Grid(("result", "chance", "net")[:width], chances),
        Paragraph(closing),
    ]


def _as_dealers_say(bets: Sequence[Position], rows: Sequence[Row]) -> list[Row]:
    """Return the rows of craps bets with odds such as 7 to 6, and one row for numbers that pay alike."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for bet, (name, paid, *rest) in zip(bets, rows, strict=True):
        if bet.pays % 1:
            paid = "{} to {}".format(*Fraction(bet.pays).limit_denominator(1000).as_integer_ratio())
        kind = bet.kind.replace("come odds", "pass odds")
        alike.setdefault((kind, paid, *rest), []).append(name.removeprefix(bet.kind).strip(" ()"))
    return [
        (f"{_CRAPS_KINDS.get(kind, kind)} {' or '.join(dict.fromkeys(numbers))}".strip(), *rest)
        for (kind, *rest), numbers in alike.items()
    ]


def _favourable(listed: Bets) -> list[Block]:
    bets, given = listed.bets, "chances" if listed.setup.house else "weights"
    best = sorted((bet for bet in bets if bet.odds.edge < 0), key=lambda bet: bet.odds.edge)
    named = [f"{bet.name} ({words.edge_share(-bet.odds.edge)})" for bet in best[:_MOST_NAMED]]
    named += [words.count(len(best) - _MOST_NAMED, "other")] * (len(best) > _MOST_NAMED)
    if not named:
        return []
    text = f"A house edge below 0 favours the player. If the {given} are right, these gain on average:"
    return [Paragraph(f"{text} {words.listed(named)}.", "verdict")]


def _by_kind(positions: Iterable[Position]) -> list[list[Position]]:
    groups: dict[str, list[Position]] = {}
    for position in positions:
        groups.setdefault(position.kind, []).append(position)
    return list(groups.values())


def _example(group: list[Position]) -> str:
    if group[0].kind == "even money":
        return ", ".join(bet.name for bet in group)
    return next((bet for bet in group if "17" in bet.odds.covers), group[0]).name


def _pays(bets: Sequence[Position]) -> str:
    """Return what wins pay, such as "35 to 1", "1 or 2 to 1" or "29 up to 499 to 1"."""
    wins = {payout.pays for bet in bets for payout in bet.payouts or () if payout.pays > 0}
    odds = [f"{pays:,.3f}".rstrip("0").rstrip(".") for pays in sorted(wins or {bets[0].pays})]
    either = words.listed(odds, "or")
    return f"{either} to 1" if len(odds) <= _MOST_ODDS else f"{odds[0]} up to {odds[-1]} to 1"


def _push(bet: Position) -> str:
    return next((words.chance(payout.chance) for payout in bet.payouts or () if not payout.pays), "")


def _chance_and_edge(odds: Sequence[Odds]) -> tuple[str, str]:
    return _span([each.chance for each in odds], words.chance), _span(
        [each.edge for each in odds], words.edge_share
    )


def _span(values: Sequence[float], say: Callable[[float], str]) -> str:
    return " to ".join(dict.fromkeys((say(min(values)), say(max(values)))))
