"""A set-up in plain words."""

from collections.abc import Iterable, Mapping

from wagerlab.core.messages import Note, Option, said
from wagerlab.core.setup import COMPUTER
from wagerlab.display.blocks import Block, Grid, Heading, Paragraph
from wagerlab.display.words import count, edge_share, listed, money, plural, value_text
from wagerlab.questions.description import Description

_MOST_RULES = 24  # systems and games
_MOST_EDGES = 6
_OVER_MAX = {"cap": "is lowered to fit", "reset": "restarts the system", "stop": "ends the session"}
_WHEN_SHORT = {
    "stop": "is not made, and the session ends with what is left",
    "all-in": "is made with all that is left",
    "reset": "restarts the system",
}


def assumption_blocks(setup: Description) -> list[Block]:
    """Return the assumptions behind a result."""
    return [Heading("Assumptions"), Grid(("", ""), assumptions(setup), "ll")]


def rule_blocks(setups: Iterable[Description]) -> list[Block]:
    """Return the rules of each system and game file as they were written, for a report."""
    pairs = (pair for s in setups for pair in ((s.name, s.system_text), (s.game.words.title, s.game_text)))
    shown = list({(name, str(text)): (name, text) for name, text in pairs if text}.values())[:_MOST_RULES]
    return [
        b for name, text in shown for b in (Heading(f"The rules of {name}"), Paragraph(_toml(text), "code"))
    ]


def _toml(text: str | Mapping[str, object]) -> str:
    import tomlkit

    return text.strip().replace("\r\n", "\n") if isinstance(text, str) else tomlkit.dumps(text).strip()


def note_blocks(notes: Iterable[Note]) -> list[Block]:
    """Return a paragraph for each note."""
    return [Paragraph(f"Note: {note.text}", "note") for note in notes]


def assumptions(setup: Description) -> list[tuple[str, str]]:
    """Return every option in force as pairs of a topic and its words."""
    options, game = setup.options, setup.game
    settings = ", ".join(f"{key}={value_text(value).strip('[]')}" for key, value in setup.set.items())
    system = setup.name + (f" ({settings})" if settings else "")
    trail = options.trailing_percent if options.trailing_share else money(options.trailing_stop or 0)
    lengths = {game.words.round: options.rounds, "shooter": options.shooters}
    stops = [
        *(
            [f"at most {count(most, what)}" for what, most in lengths.items() if most]
            or [f"no limit on {plural(game.words.round)}"]
        ),
        f"goal {money(options.goal)}" if options.goal else "no goal",
        *([f"stop-loss {money(options.stop_loss)}"] if options.stop_loss else []),
        *([f"trailing stop {trail} below the peak"] if options.trailing_stop else []),
        *(["no stop-loss"] if not options.nearest_stop else []),
        *(["a hard stop: no bet that could pass it"] if options.hard_stop else []),
    ]
    if not game.for_money:
        against = "" if options.beat is None else f", against {rival(options.beat)}"
        if options.beat == COMPUTER and setup.start != (usual := game.setup({}).bankroll):
            against += f", which starts from {money(usual)}"
        return [
            ("System", system),
            ("Game", f"{game.words.title}, from {money(setup.start)} points{against}"),
            ("Stops", ", ".join(stops)),
        ]
    on = f" on {options.on}" if setup.uses_on and not game.has_one_bet else ""
    short = _choice("when_short", options.when_short, _WHEN_SHORT)
    if game.layout and game.layout.growth:
        short += f"; a stake that grows within a {game.words.round} does so only as far as the money goes"
    limits = {"minimum": options.table_min, "maximum": options.table_max}
    limits |= {"inside minimum": options.inside_min, "inside maximum": options.inside_max}
    limits |= {"outside minimum": options.outside_min, "outside maximum": options.outside_max}
    limits |= {"table limit": options.table_limit}
    table = [
        *game.equipment(options),
        *([f"{name} {money(limit)}" for name, limit in limits.items() if limit] or ["no limits"]),
    ]
    return [
        ("System", f"{system}{on}, unit {money(options.unit)}"),
        *([("Game", _stated_game(setup))] if game.layout else []),
        *([("House rules", ", ".join(game.house_words(options)))] if options.house else []),
        *([("Play", game.play)] if game.play else []),
        ("Session", f"bankroll {money(setup.start)}, {', '.join(stops)}"),
        *([("Time", time_at_the_table(setup))] if options.pace else []),
        ("Table", ", ".join(table)),
        ("Over the maximum", _choice("over_max", options.over_max, _OVER_MAX)),
        ("Short of money", short),
    ]


def time_at_the_table(setup: Description) -> str:
    """Return the hours and the pace of a set-up that has a pace."""
    options = setup.options
    pace = f"{options.pace:,} {plural(setup.game.words.round)} an hour"
    return f"at most {count(options.hours, 'hour')} at {pace}" if options.hours else pace


def _choice(option: str, value: str, meanings: Mapping[str, str]) -> str:
    return said("the bet {does} ({name:{value}})", does=meanings[value], name=Option(option), value=value)


def rival(beat: object) -> str:
    """Return what `--beat` names, within a sentence."""
    return "the computer" if beat == COMPUTER else f"a score of {beat:,}"


def _stated_game(setup: Description) -> str:
    """Return a game's name, with the house edge of the bets that the system makes, where those are known."""
    title, on, edges = setup.game.words.title, setup.options.on, setup.edges
    if setup.uses_on and len(edges or ()) < 2 and (edge := setup.game.edge_of(setup.options, on)) is not None:
        edges = {on: float(edge)}
    if edges and setup.game.has_one_bet:
        return f"{title}, with {edge_words(edges).partition(' has ')[2]}"
    return f"{title}, where {edge_words(edges)}" if edges else title


def edge_words(edges: Mapping[str, float]) -> str:
    """Return a clause on the house edge of some bets, such as "hand has a house edge of 0.62%"."""
    alike: dict[str, list[str]] = {}
    for bet, edge in edges.items():
        share = edge_share(abs(edge))
        whose = f"a house edge of {share}" if edge > 0 else f"an edge of {share} for the player"
        alike.setdefault(whose if edge else "no house edge", []).append(bet)
    if len(alike) > _MOST_EDGES:
        return f"house edges run from {edge_share(min(edges.values()))} to {edge_share(max(edges.values()))}"
    if len(alike) == 1 and len(edges) > _MOST_EDGES:
        return f"every bet has {next(iter(alike))}"
    return "; ".join(f"{listed(bets)} {'have' if bets[1:] else 'has'} {edge}" for edge, bets in alike.items())


def exactly(setups: Iterable[Description]) -> str:
    """Return what computed figures may be called, as the end of a sentence."""
    if any(setup.game.simplified for setup in setups):
        return "computed, not sampled, for the slightly simplified play under Assumptions"
    return "exact: computed, not sampled"
