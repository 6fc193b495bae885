"""A comparison's grid: each system at each combination of the varied values, analysed."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple, cast

from wagerlab.betting.catalog import System, bets_of, hint_for, what_can_be_set
from wagerlab.betting.parameters import Settings, as_mapping
from wagerlab.betting.places import place_key
from wagerlab.core.document import to_json
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.messages import Message, Note, Option
from wagerlab.core.setup import SHARES, is_relative, is_share
from wagerlab.display import words
from wagerlab.games.game import GameEntry
from wagerlab.games.house import as_rules, rule_key
from wagerlab.games.registry import ALL_OPTIONS, find_game
from wagerlab.questions.analyze.all_in import QUICK, WORTH_SAYING, apart, if_all_in
from wagerlab.questions.analyze.method import AnalysisPlan
from wagerlab.questions.analyze.result import AIMS, Analysis
from wagerlab.questions.compare.aims import Aim, Where, read_aim
from wagerlab.questions.compare.entries import Entry, Values
from wagerlab.questions.compare.jobs import Task, work_out
from wagerlab.questions.compare.ranking import Worked, ranked
from wagerlab.questions.compare.result import Cell, Comparison, FailedCell, Search, SharedSetup, headline
from wagerlab.questions.compare.search import behind, merit, search, within_limits
from wagerlab.questions.compare.sweep import MOST_CELLS, Vary, read_vary, shown, too_many
from wagerlab.questions.compare.text import cell_name
from wagerlab.questions.run import Run
from wagerlab.roulette.names import is_bet

_MOST_ALL_IN = 8  # cells that are also tried going all in


class Spot(NamedTuple):
    """A cell before it is worked out: its entry, its varied values, and its run or why it has none."""

    entry: Entry
    varied: Values
    run: Run | Message
    asked: Values

    def cell(self, outcome: Worked | Message | None) -> Cell | FailedCell:
        """Return the cell for what became of the run."""
        label, run = self.entry.label, self.run
        if isinstance(outcome, Worked) and isinstance(run, Run):
            cell = Cell(**vars(outcome.analysis), label=label, varied=self.varied)
            return replace(cell, scores=outcome.scores or None).of_run(run)
        cause = cast(Message, outcome or run)
        asked = self.asked
        if isinstance(run, Run):  # which has no seed to show
            asked = {key: value for key, value in to_json(run.described()).items() if key != "seed"}
        return FailedCell(setup=asked, error=cause.as_flags(), cause=cause, label=label, varied=self.varied)


class Grid:
    """Takes the entries, and `vary`, `set` and the options as `wagerlab.compare` does."""

    def __init__(
        self, entries: Sequence[Entry], vary: Vary, set: Settings, given: Mapping[str, object]
    ) -> None:
        self.entries, self._lists = entries, {key for entry in entries for key in entry.lists()}
        self.sweep = sweep = read_vary(vary, self._lists)
        if len(entries) * math.prod(map(len, sweep.values())) > MOST_CELLS:
            raise too_many()
        options = {key: value for key, value in given.items() if value is not None}
        settings = {key: options.pop(key) for key in list(options) if key not in ALL_OPTIONS} | as_mapping(
            set
        )
        swept = [key for key in sweep if key not in ALL_OPTIONS]
        taken = {key for key in swept for entry in entries if entry.takes(key)}
        self._rules = [key for key in swept if key not in taken and any(e.is_rule(key) for e in entries)]
        swept = [key for key in swept if key not in self._rules]
        _refuse_own_and_varied(entries, sweep)
        self.notes = [*_unshared(entries, [*settings, *swept]), *_overridden(sweep, swept, options, settings)]
        if twice := [key for key in self._rules if rule_key(key) in as_rules(options.get("house"))]:
            self.notes += _overridden(twice, twice, {}, dict.fromkeys(twice), "house")
        self.settings = {key: value for key, value in settings.items() if key not in swept}
        games = [entry.system.game.name for entry in entries if entry.system]
        self.options = {"game": games[0], **options} if games else options
        self._games = list({game.name: game for entry in entries for game in entry.games}.values())
        self._left_out: dict[str, dict[str, None]] = {}  # for each option, the games that lack it
        if games and "game" not in sweep:  # None stands for an option's default, which a row should show
            with suppress(WagerlabError):
                game = find_game(self.options["game"])
                usual = game.shown(game.setup({}))
                for key in sweep.keys() - swept:
                    sweep[key] = [usual.get(key) if value is None else value for value in sweep[key]]
        points = [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]
        self.spots = [self._spot(entry, point) for entry in entries for point in points]
        for key, lacking in self._left_out.items():
            text = "{what} does not apply to {games}, and is left out there."
            option, what = (key, Option(key)) if key in ALL_OPTIONS else ("house", f"The house rule {key}")
            self.notes.append(
                Note("unshared-option", text, option=option, what=what, games=words.listed([*lacking]))
            )

    def systems(self) -> list[System | str]:
        """Return the systems with the settings that they share."""
        return [entry.as_given(self.settings) for entry in self.entries]

    def compared(self, plan: AnalysisPlan, best: object, where: Where) -> Comparison:
        """Return every cell worked out or, with `best` or `where`, sorted by a search for the best."""
        owners = {id(spot.run): spot for spot in self.spots if isinstance(spot.run, Run)}
        runs = [cast(Run, spot.run) for spot in owners.values()]
        found, winner = None, None
        if best is None and where is None:
            outcomes = dict(zip(owners, work_out(runs, plan, Task(len(runs))), strict=True))
            cells, notes = self._ranked([outcomes.get(id(spot.run)) for spot in self.spots])
        else:
            aim = read_aim(_usual_aim(runs) if best is None else best, where)
            raced = search(runs, [spot.entry for spot in owners.values()], aim, plan)
            outcomes = dict(zip(owners, raced.outcomes, strict=True))
            each = [outcomes.get(id(spot.run)) for spot in self.spots]
            top = None if raced.winner is None else [s.run for s in self.spots].index(runs[raced.winner])
            cells, found = self._sorted(each, aim, top, raced.fresh)
            winner = cast(Cell, cells[0]) if raced.fresh else None
            notes = _if_all_in([winner]) if winner and "when_short" not in self.sweep else []
        worked = [cell for cell in cells if isinstance(cell, Cell)]
        if failed := len(cells) - len(worked):
            text = "{failed:,} of the {cells:,} cells could not be worked out."
            notes.insert(0, Note("failed-cells", text, failed=failed, cells=len(cells)))
        setup = SharedSetup(
            systems=[entry.source for entry in self.entries],
            set=self._shown(self.settings),
            options=self._common(worked),
            sessions=plan.sessions,
            seed=plan.simulation.seed if plan.seed_given or any(cell.sampled for cell in worked) else None,
            own=[entry.own for entry in self.entries] if any(entry.own for entry in self.entries) else None,
        )
        vary = {
            key: [shown(value, key in self._lists) for value in values] for key, values in self.sweep.items()
        }
        return Comparison(
            setup=setup, vary=vary, results=cells, notes=[*self.notes, *notes], search=found, winner=winner
        )

    def _shown(self, values: Values) -> Values:
        return {key: shown(value, key in self._lists) for key, value in values.items()}

    def _spot(self, entry: Entry, point: Values) -> Spot:
        settings, options = dict(self.settings), dict(self.options)
        house = as_rules(options.pop("house", None)) | as_rules(point.get("house"))
        for key, value in point.items():
            if key in self._rules:
                house[rule_key(key)] = value
            elif key != "house":
                (options if key in ALL_OPTIONS else settings)[key] = value
        settings, options = entry.with_own(settings, options)
        with suppress(WagerlabError):  # an unknown game or wheel fails in the run
            game = find_game(options.get("game")) if len(self._games) > 1 else None
            for key in [key for key in options if game and key not in entry.own]:
                if game and not _has(game, key, options) and any(_has(g, key, options) for g in self._games):
                    del options[key]
                    self._left_out.setdefault(key, {})[game.words.title] = None
            elsewhere = {rule.name for other in self._games for rule in other.house_rules} if game else set()
            for key in sorted(house.keys() & elsewhere):
                if game and key not in [rule.name for rule in game.house_rules]:
                    del house[key]
                    self._left_out.setdefault(key, {})[game.words.title] = None
        if house := house | entry.own_house():
            options["house"] = house
        return Spot(entry, self._shown(point), entry.run(settings, options), entry.asked(settings, options))

    def _ranked(
        self, outcomes: Sequence[Worked | Message | None]
    ) -> tuple[list[Cell | FailedCell], list[Note]]:
        cells = [spot.cell(outcome) for spot, outcome in zip(self.spots, outcomes, strict=True)]
        worked = [cell for cell in cells if isinstance(cell, Cell)]
        successes = [outcome.successes for outcome in outcomes if isinstance(outcome, Worked)]
        placed = iter(ranked(worked, successes) if worked else ())
        notes = _if_all_in(worked) if "when_short" not in self.sweep else []
        return [next(placed) if isinstance(cell, Cell) else cell for cell in cells], notes

    def _sorted(
        self, outcomes: Sequence[Worked | Message | None], aim: Aim, top: int | None, fresh: Worked | None
    ) -> tuple[list[Cell | FailedCell], Search]:
        """Return the cells with the winner first, and those that break a limit or failed last."""
        cells, keys, tied = [], [], []
        for at, (spot, outcome) in enumerate(zip(self.spots, outcomes, strict=True)):
            measured = fresh if at == top else outcome
            cell, key = spot.cell(measured), (3, 0.0, 0.0)
            if isinstance(cell, Cell) and isinstance(outcome, Worked) and isinstance(measured, Worked):
                within = within_limits(measured, aim)
                gap = None if top is None else behind(cast(Worked, outcomes[top]), outcome, aim)
                cell = replace(cell, behind_best=gap, within_limits=within if aim.limits else None)
                key = (0 if at == top else 2 if within == "no" else 1, *merit(outcome, aim))
                tied += [at] * bool(key[0] == 1 and gap and (gap.low or 0) <= 0)
            cells.append(cell)
            keys.append(key)
        order = sorted(range(len(cells)), key=keys.__getitem__)
        return [cells[at] for at in order], Search(
            aim=aim, order=order, tied=sorted(tied, key=keys.__getitem__)
        )

    def _common(self, cells: Sequence[Cell]) -> Values:
        """Return the options in force that are not swept. Those that follow the bankroll stay as typed."""
        own, options, common = {entry.label: entry.own for entry in self.entries}, self.options, {}
        for key in dict.fromkeys(key for cell in cells for key in cell.setup.shown if key not in self.sweep):
            values = [cell.setup.shown.get(key, ()) for cell in cells if key not in own[cell.label]]
            if key in options:  # games differ in their options and defaults
                values = [value for value in values if value != ()][:1]
            if values and values.count(values[0]) == len(values) and values[0] != ():
                common[key] = values[0]
        common.pop("house", None)
        if house := self._common_house(cells):
            common["house"] = house
        if {"cards", "hours"} & self.sweep.keys():
            common.pop("rounds", None)
        if {"bankroll", "game"} & {*self.sweep, *(key for keys in own.values() for key in keys)}:
            for key in common.keys() & options.keys() & {*SHARES}:
                if is_share(typed := options[key]) or (key == "goal" and is_relative(typed)):
                    common[key] = str(typed).strip()
        return common

    def _common_house(self, cells: Sequence[Cell]) -> Values:
        """Return the house rules that are neither swept nor a system's own, and have one value."""
        own = {entry.label: [*entry.own_house(), *map(rule_key, self._rules)] for entry in self.entries}
        pairs = dict.fromkeys(
            p for cell in cells for p in cell.setup.options.house if p[0] not in own[cell.label]
        )
        values = Counter(name for name, _ in pairs)
        return {name: value for name, value in pairs if values[name] == 1}


def _has(game: GameEntry, key: str, options: Values) -> bool:
    """Tell whether a game has an option and, for `on`, the bet that it names."""
    if key == "on" and key in game.options:
        return is_bet(bets_of(game, options.get("wheel")), str(getattr(options[key], "name", options[key])))
    return key in (*game.options, game.rounds_option)


def _usual_aim(runs: Sequence[Run]) -> str:
    if all(run.setup.beat is not None for run in runs):
        return "win"
    return "goal" if all(run.setup.goal for run in runs) else "ahead"


def _refuse_own_and_varied(entries: Sequence[Entry], sweep: Iterable[str]) -> None:
    for entry, key in product(entries, sweep):
        if place_key(key) in map(place_key, entry.own) or rule_key(key) in entry.own_house():
            text = "{system} has a {key} of its own, and {option} gives it others. Keep one of the two."
            raise InputError(text, "vary", code="own-and-varied", system=entry.source, key=key)


def _if_all_in(cells: Sequence[Cell]) -> list[Note]:
    """Return a note if going all in when short surely changes the cells' order, or moves a main chance."""
    if not 0 < len(cells) <= _MOST_ALL_IN:
        return []
    aim, budget = headline(cells), QUICK * min(1, 4 / len(cells))
    others = [
        if_all_in(cell, cell.run, budget) if cell.run and (cell.figures["short"].value or 0) > 1e-3 else cell
        for cell in cells
    ]
    known = [(cell, other) for cell, other in zip(cells, others, strict=True) if other]

    def lead(one: Analysis, other: Analysis) -> float:
        first, second = one.figures[aim], other.figures[aim]
        return float(first) - float(second) if apart(first, second) else 0

    reordered = any(lead(a, b) * lead(new_a, new_b) < 0 for (a, new_a), (b, new_b) in combinations(known, 2))
    if not reordered and all(abs(lead(cell, other)) <= WORTH_SAYING for cell, other in known):
        return []
    known.sort(key=lambda pair: -float(pair[1].figures[aim]))
    chances = [
        f"{cell_name(c)} {words.in_words(new.method, new.figures[aim], words.chance)}" for c, new in known
    ]
    text = "If you bet all that is left when short, {what}. The chance of {aim} is then: {chances}."
    what = "the order changes" if reordered else "these figures change"
    cure = "For that comparison, use {option:all-in}."
    code = "all-in-reorders" if reordered else "all-in-differs"
    return [
        Note(code, text, cure=cure, option="when_short", what=what, aim=AIMS[aim], chances=", ".join(chances))
    ]


def _unshared(entries: Sequence[Entry], keys: Iterable[str]) -> Iterator[Note]:
    """Yield a note for each parameter that only some systems have, and refuse one that none has."""
    found = [entry for entry in entries if entry.system]
    for key in dict.fromkeys(keys):
        having = [entry.label for entry in found if entry.takes(key)]
        if found and not having:
            systems = [entry.system for entry in found if entry.system]
            rules = [rule.name for entry in found for game in entry.games for rule in game.house_rules]
            raise InputError(
                "'{key}' is not an option of a session, nor a parameter of any system here.{hint} "
                "The options are {options}. {parameters}{others}",
                key,
                code="unknown-option",
                key=key,
                hint=hint_for(key, systems, [*ALL_OPTIONS, *rules]),
                options=", ".join([*ALL_OPTIONS, *dict.fromkeys(rules)]),
                parameters=what_can_be_set(systems),
                others="".join(f" {entry.error}" for entry in entries if entry.error),
            )
        if len(having) < len(found):
            text = "The parameter {key} applies only to {systems}."
            yield Note("unshared-parameter", text, key=key, systems=", ".join(having))


def _overridden(
    sweep: Iterable[str], parameters: Sequence[str], options: Values, settings: Values, given_in: str = "set"
) -> Iterator[Note]:
    for key in sweep:
        if key in (settings if key in parameters else options):
            fixed = Option(given_in if key in parameters else key)
            text = "The values of {key} in {option.vary} take the place of the one in {fixed}."
            yield Note("overridden", text, key=key, fixed=fixed)
