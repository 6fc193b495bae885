"""The games that can be named, and reading the options of one."""

from collections.abc import Mapping

from wagerlab.core.errors import InputError
from wagerlab.core.setup import Setup, choice, flag
from wagerlab.games import cards, roulette
from wagerlab.games.game import Game

GAMES: dict[str, Game] = {game.name: game for game in (roulette.GAME, cards.GAME)}

# Every option that some game takes.
ALL_OPTIONS = tuple(dict.fromkeys(name for g in GAMES.values() for name in (*g.options, g.rounds_option)))


def find_game(name: object = None) -> Game:
    """Return the game that a user names. Without a name it is roulette."""
    if isinstance(name, Game):
        return name
    return roulette.GAME if name is None else GAMES[choice("game", name, tuple(GAMES))]


def read_setup(game: Game, options: Mapping[str, object]) -> Setup:
    """Return a game's set-up for options as users give them, and refuse those of another game by name."""
    given = {name: value for name, value in options.items() if value is not None and name != "game"}
    for name in given:
        if name in ALL_OPTIONS and name not in (*game.options, game.rounds_option):
            owner = next(other for other in GAMES.values() if name in (*other.options, other.rounds_option))
            cure = (
                f". In {game.words.title}, give --rounds."
                if name == owner.rounds_option
                else f", not to {game.words.title}. Leave it out."
            )
            raise InputError(f"{flag(name)} belongs to {owner.words.title}{cure}", name)
    return game.setup(given)
