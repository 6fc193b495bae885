"""From a system under a set-up to its program."""

from collections.abc import Mapping

from wagerlab.betting.compiler.assembler import Assembler, TooLarge
from wagerlab.betting.compiler.progressions import Compiled, compiled_progression
from wagerlab.betting.compiler.rounds import Rounds
from wagerlab.betting.progression import Progression
from wagerlab.betting.rules.definition import ONE, Chip, Definition, Formula, NamedProgression, Stage, Wait
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.betting.rules.player import FilePlayer
from wagerlab.betting.rules.positions import masks
from wagerlab.core.money import to_ticks
from wagerlab.core.session import Limits
from wagerlab.engine.simulate.rules import program as p
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import ZEROS, ExactOdds, Outcome
from wagerlab.roulette.session import Session

_CHOICES = {"cap": p.CAP, "reset": p.AFRESH, "stop": p.STOP, "all-in": p.ALL_IN}
_ZERO_RULES = {
    "none": p.NO_RULE,
    "la-partage": p.PARTAGE,
    "en-prison": p.PRISON,
    "en-prison-lost": p.PRISON_LOST,
}


def compile_session(session: Session) -> p.Program | None:
    """Return the program that plays as a fresh session of a system file or a built-in progression does.

    Returns None for any other player, for a system whose own numbers do not fit in 64 bits, and for one
    that tells more groups of a pay table's results apart than a mask has bits.
    """
    player, setup = session.player, session.seat.setup
    if isinstance(player, FilePlayer):
        book, progression = player.book, player.progression
    elif isinstance(player, Progression) and type(player).place_bets is Progression.place_bets:
        chips = tuple(Chip(bet, Formula.number(units * ONE), "") for bet, units in player.layout().items())
        system = Definition((Stage("", chips),), Wait(), NamedProgression(type(player)))
        book, progression = Playbook(system, session.table.layout, to_ticks(setup.unit), "", 0), player
    else:
        return None
    try:
        return _program(book, progression, session)
    except TooLarge:
        return None


def _program(book: Playbook, progression: Progression | None, session: Session) -> p.Program:
    setup, covers = session.seat.setup, masks(book.layout)
    if len(book.layout.pockets) > p.MOST_POCKETS:
        raise TooLarge
    asm = Assembler(covers)
    built_in = (
        compiled_progression(asm, progression, Limits.of(setup).rounds) if progression else Compiled(asm)
    )
    rounds = Rounds(book, asm, built_in)
    rounds.write()
    placed = [book.system.wait.on, *(stage.chips for stage in book.system.stages)]
    return p.Program(
        code=asm.code(),
        registers=asm.registers,
        changing=asm.changing,
        positions=[
            p.Position(mask, _usual_odds(book, o), *session.limits.on(o)) for o, mask in covers.items()
        ],
        spreads=asm.spreads,
        options=asm.options,
        picks=len(book.system.picks),
        windows=rounds.formulas.windows,
        most_chips=max(sum(book.chips_in(chip.bet) for chip in chips) for chips in placed),
        most_options=rounds.picks.most_options,
        house=p.House(
            pockets=len(book.layout.pockets),
            zeros=sum(1 << at for pocket, at in book.pocket_at.items() if pocket in ZEROS),
            zero_rule=_ZERO_RULES[setup.zero_rule],
            limit=min(session.limits.whole, p.LARGEST),
            over_max=_CHOICES[setup.over_max],
            when_short=_CHOICES[setup.when_short],
        ),
        payouts=_payouts(book, session.table.layout, asm.position_of) if setup.own_layout else None,
    )


def _usual_odds(book: Playbook, outcome: Outcome) -> int:
    """Return a position's odds on a standard wheel. A pay table's bets have none."""
    return int(outcome.usual_odds or 0) if book.layout.wheel else 0


def _payouts(book: Playbook, layout: Layout, position_of: Mapping[Outcome, int]) -> p.Payouts:
    placed = {outcome.key: position_of[outcome] for outcome in book.outcomes()}
    results: dict[tuple[int, tuple[tuple[int, ExactOdds], ...]], int] = {}
    result_of = []
    for winning in layout.bins:
        pays = tuple([(placed[key], odds) for key, odds in winning.pays.items() if key in placed])
        result_of.append(results.setdefault((book.pocket_at[winning.pocket], pays), len(results)))
    return p.Payouts(layout.chance, result_of, list(results))
