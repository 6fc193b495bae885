"""Which models have a kernel of their own, and putting that together."""

from itertools import repeat
from typing import TYPE_CHECKING

from wagerlab.betting.progression import Progression
from wagerlab.betting.rules.definition import Chip, Definition, Formula, NamedProgression, Stage, Wait
from wagerlab.betting.rules.playbook import Playbook
from wagerlab.betting.rules.player import FilePlayer
from wagerlab.betting.rules.script import Script, script_of
from wagerlab.core.money import to_ticks
from wagerlab.engine.model import Model
from wagerlab.engine.simulate.kernel import Account, Program
from wagerlab.engine.wasm.translator import TooLarge
from wagerlab.roulette.player import Player

if TYPE_CHECKING:
    from wagerlab.games.roulette_kernel import Roulette

_MOST_PAYOUTS = 4_000_000  # that a kernel keeps in a table


def program_of(model: Model) -> Program | None:
    """Return what makes a model's compiled game, if it is of a system file or a built-in progression."""
    player = None if model.users_code() else _player(model)
    just_stakes = isinstance(player, Progression) and type(player).place_bets is Progression.place_bets
    return _roulette if just_stakes or isinstance(player, FilePlayer) else None


def _player(model: Model) -> Player | None:
    return getattr(model.session(repeat(0), 0), "player", None)


def counting_game(model: Model, account: Account) -> "Roulette":
    """Return a system file's game with a player that counts what each part of the file does."""
    return _roulette(model, account, counting=True)


def _roulette(model: Model, account: Account, counting: bool = False) -> "Roulette":
    from wagerlab.betting.compiler.player import CompiledPlayer
    from wagerlab.betting.compiler.progressions import stakes_of
    from wagerlab.games.craps.kernel import Craps, CrapsFelt
    from wagerlab.games.roulette_kernel import Felt, Roulette

    player, setup = _player(model), model.setup
    if isinstance(player, FilePlayer):
        script, progression = player.script, player.progression
        script = Script(Playbook(*script.book.arguments), counting) if counting else script
    else:
        assert isinstance(player, Progression)
        progression = player
        chips = tuple(Chip(bet, Formula.number(units), "") for bet, units in progression.layout().items())
        named = NamedProgression(type(progression), (("factor", getattr(progression, "factor", 1)),))
        system = Definition((Stage("", chips),), Wait(), named)
        script = script_of(system, progression.table.layout, to_ticks(setup.unit), "", 0)
    book = script.book
    if len(book.spreads) * len(book.layout.pockets) > _MOST_PAYOUTS:
        raise TooLarge
    placed = [book.system.wait.on, *(stage.chips for stage in book.system.stages)]
    most = max(sum(book.chips_in(chip.bet) + 1 for chip in chips) for chips in placed)
    felt_type, game_type = (CrapsFelt, Craps) if model.bets_stay else (Felt, Roulette)
    felt = felt_type(setup, list(book.position_of), most, book.pocket_at)
    with_variables = type("Player", (CompiledPlayer,), script.variables)
    stakes = stakes_of(progression, model.limits)
    return game_type(setup, account, felt, with_variables(script, stakes, account, felt, model.limits.rounds))
