"""What each rule, stage and pick of a system file did in a quick sample, and the slips that this shows."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from wagerlab.betting.progression import Progression
from wagerlab.betting.rules.definition import STEP, Definition, NamedProgression, Rule, StakeList
from wagerlab.core.document import Part
from wagerlab.core.messages import Note, Place
from wagerlab.core.session import Ending
from wagerlab.core.setup import seed_of
from wagerlab.core.toml.problems import place_of
from wagerlab.display import words
from wagerlab.display.blocks import Block, Paragraph

if TYPE_CHECKING:
    from wagerlab.betting.rules.script import Script
    from wagerlab.questions.run import Run

_SESSIONS, _FIRST, _MOST_ROUNDS = 1_000, 10, 20_000
_BUDGET = 15_000  # nominal microseconds
_IN_PYTHON = 2_000  # times as slow, for a kernel that is too long to compile
_MOST_LISTED, _MOST_NOTED = 12, 5


class RuleUsage(Part):
    """The share of sessions in which a rule was `applied`, and in which an earlier one left it `hidden`."""

    place: str
    applied: float
    hidden: float


class PartUsage(Part):
    """The share of sessions in which a stage was `played`, or a pick was bet on while not empty."""

    name: str
    played: float


class Usage(Part, kw_only=True):
    """What the parts of a system file did in so many `sessions`. A file without such parts needs none."""

    sessions: int
    seed: int
    rules: Sequence[RuleUsage]
    stages: Sequence[PartUsage]
    picks: Sequence[PartUsage]


class _Answer(Protocol):
    @property
    def notes(self) -> Sequence[Note]: ...


Answer = TypeVar("Answer", bound=_Answer)


def with_usage(answer: Answer, run: "Run", seed: object) -> Answer:
    """Return an answer with the `usage` of its system and the notes on that, if the system is a file."""
    usage, notes = usage_of(run, seed)
    return replace(answer, usage=usage, notes=[*notes, *answer.notes]) if usage else answer  # type: ignore[type-var]


def usage_of(run: "Run", seed: object) -> tuple[Usage | None, list[Note]]:
    """Return what the parts of a run's system file do, with notes on likely slips. The seed is the user's."""
    if run.system.kind != "file":
        return None, []
    system: Definition = run.system.make.system  # type: ignore[attr-defined]
    sample = _Sample(run, 0 if seed is None else seed_of(seed))
    if system.all_rules() or system.picks or system.stages[0].name:
        sample.play()
        if not sample.sessions:
            return None, []
    usage = Usage(
        sessions=sample.sessions,
        seed=sample.seed,
        rules=[
            RuleUsage(rule.place, sample.share("rule", at), sample.share("hidden", at))
            for at, rule in enumerate(system.all_rules())
        ],
        stages=[PartUsage(s.name, sample.share("stage", at)) for at, s in enumerate(system.stages) if s.name],
        picks=[
            PartUsage(p.name, sample.share("pick", at))
            for at, p in enumerate(system.picks)
            if not p.neighbours
        ],
    )
    return usage, sample.notes(system)


class _Sample:
    """The first sessions of a seed, played by a kernel that counts."""

    script: "Script"

    def __init__(self, run: "Run", seed: int) -> None:
        self.model, self.seed = run.model, seed
        self.sessions = self.rounds = self.timed_out = 0
        self.cut_short = False
        self.counts: list[int] = []

    def play(self) -> None:
        from wagerlab.betting.compiler.rule_program import counting_game
        from wagerlab.engine.simulate.kernel import FIELDS, Account, Sessions, Stream
        from wagerlab.engine.streams import session_seeds
        from wagerlab.engine.wasm.compiled import Compiled
        from wagerlab.engine.wasm.translator import TooLarge

        try:
            game = counting_game(self.model, account := Account())
        except TooLarge:
            return
        kernel = Sessions(game, account, self.model.limits.at_most(_MOST_ROUNDS), Stream(self.model.chance))
        player: Any = game.player
        self.script, seeds = player.script, session_seeds(self.seed, range(_SESSIONS))

        def in_batches(play: Callable[[range], Any], first: int, slowness: int) -> None:
            count, cost = first, 0.0
            while count > 0:
                out = play(range(self.sessions, self.sessions + count))[: (FIELDS + 1) * count].reshape(
                    -1, count
                )
                self.sessions, self.rounds = self.sessions + count, self.rounds + int(out[1].sum())
                self.timed_out += int((out[0] == Ending.TIME).sum())
                self.cut_short |= bool((out[1] == _MOST_ROUNDS).any())
                cost += slowness * (out[1].sum() * game.round_cost + out[FIELDS].sum() / 1000)
                affordable = int(self.sessions * _BUDGET / max(cost, 1)) // first * first
                count = min(_SESSIONS, affordable, 10 * self.sessions) - self.sessions

        def in_python(numbers: range) -> Any:
            kernel.seeds[: len(numbers)] = seeds[numbers].view("int64")
            kernel.play(len(numbers))
            return kernel.out

        try:
            compiled = Compiled(kernel.play)
        except TooLarge:
            in_batches(in_python, 1, _IN_PYTHON)
            self.counts = player.counts.tolist()
            return
        with compiled.machine() as machine:

            def on_machine(numbers: range) -> Any:
                machine.write(kernel.seeds, seeds[numbers])
                machine.run(len(numbers))
                return machine.read(kernel.out, (FIELDS + 1) * len(numbers))

            in_batches(on_machine, _FIRST, 1)
            self.counts = machine.read(player.counts, len(player.counts)).tolist()

    def count(self, what: str, at: int, offset: int = 0) -> int:
        event = self.script.event_of.get((what, at))
        return 0 if event is None else self.counts[event + offset]

    def share(self, what: str, at: int) -> float:
        return self.count(what, at) / self.sessions

    def notes(self, system: Definition) -> list[Note]:
        """Return the notes, with only the first few of a kind."""
        found: dict[str, list[Note]] = {}
        for note in self._notes(system) if self.rounds else ():
            found.setdefault(note.code, []).append(note)
        return [note for notes in found.values() for note in notes[:_MOST_NOTED]]

    def _notes(self, system: Definition) -> Iterator[Note]:
        rules, sessions = system.all_rules(), self.sessions
        for at, rule in enumerate(rules):
            if rule.actions.leave and rule.condition and (hider := self._hider(at, rules, leaving=False)):
                text = (
                    "{place} says to leave, but in about {share} of sessions you play on when it holds, "
                    "because {other} ends the spin first."
                )
                cure, share = (
                    "If it should come first, move it above {other}.",
                    self._about(at, rules.index(hider)),
                )
                yield Note(
                    "hidden-exit", text, cure=cure, place=rule.place, other=Place(hider.place), share=share
                )
            elif not self.count("rule", at) and self.count("hidden", at):
                hider = self._hider(at, rules) or rules[0]
                text = "{place} was never applied in {sessions:,} sample sessions: {other} came first."
                cure = "Move it above {other}, or give that continue = true."
                yield Note(
                    "unreached-rule",
                    text,
                    cure=cure,
                    place=rule.place,
                    other=Place(hider.place),
                    sessions=sessions,
                )
        if (
            _should_move(system)
            and not self.count("rule", len(rules))
            and (hider := self._hider(len(rules), rules))
        ):
            text = "The progression never moves on, because {place} ends each spin that would advance it."
            yield Note("progression-stuck", text, cure="Give that rule continue = true.", place=hider.place)
        limits = self.model.limits
        if not (self.cut_short and limits.rounds > _MOST_ROUNDS):  # else more might have happened later on
            yield from self._unused(system)

    def _unused(self, system: Definition) -> Iterator[Note]:
        rules, sessions, skipped = system.all_rules(), self.sessions, set[str]()
        for at, stage in enumerate(system.stages):
            if stage.name and not self.count("stage", at):
                skipped |= {rule.place for rule in stage.rules} | {chip.place for chip in stage.chips}
                text = "The stage '{stage}' was never played in {sessions:,} sample sessions."
                cure, place = "Check the move or the rule that leads to it.", place_of(("stages", stage.name))
                yield Note(
                    "unreached-stage", text, cure=cure, place=place, stage=stage.name, sessions=sessions
                )
        for at, rule in enumerate(rules):
            if self.count("rule", at) or self.count("hidden", at) or rule.place in skipped:
                continue
            values: dict[str, Any] = {"place": rule.place, "condition": rule.text, "sessions": sessions}
            if rule.actions.leave and self.timed_out * 2 > sessions:
                text = (
                    "The rounds end before {place} says to leave: "
                    "it never held in {sessions:,} sample sessions."
                )
                cures = ["Check its condition.", "If that is right, allow more {option.rounds}."]
                yield Note("exit-not-reached", text, cure=cures, **values)
            else:
                text = "In {sessions:,} sample sessions {place} never held, so it hardly matters here."
                yield Note(
                    "unused-rule", text, cure="Check its condition, in which money is in units.", **values
                )
        staked = {c.bet for s in system.stages for c in s.chips if not s.paper and c.place not in skipped}
        for at, pick in enumerate(system.picks):
            if pick.name in staked and not self.count("pick", at):
                text = "The pick '{name}' never got a chip in {sessions:,} sample sessions."
                cure, place = (
                    "Check that it can choose something, and that its chip is placed.",
                    place_of(("picks", pick.name)),
                )
                yield Note("empty-pick", text, cure=cure, place=place, name=pick.name, sessions=sessions)

    def _hider(self, at: int, rules: Sequence[Rule], leaving: bool = True) -> Rule | None:
        """Return the rule that hid another in most sessions. Those that leave count only with `leaving`."""
        hid = {
            by: self.count("hidden by", at, by)
            for by, r in enumerate(rules)
            if leaving or not r.actions.leave
        }
        most = max(hid, key=hid.__getitem__, default=None)
        return None if most is None or not hid[most] else rules[most]

    def _about(self, at: int, by: int) -> str:
        return _percent(self.count("hidden by", at, by) / self.sessions)


def _should_move(system: Definition) -> bool:
    """Tell whether a file has a progression of several stakes, and leaves it to move by itself."""
    progression = system.progression
    if isinstance(progression, NamedProgression):
        return progression.player.won is not Progression.won
    steered = any(STEP in dict(change.values) for change in system.changes())
    return isinstance(progression, StakeList) and len(progression.stakes) > 1 and not steered


def _percent(share: float) -> str:
    return f"{share:.0%}" if share in (0, 1) or 0.01 <= share <= 0.99 else f"{share:.1%}"


def usage_blocks(usage: Usage | None, whose: str = "") -> list[Block]:
    """Return a few lines on what each part did. `whose` is the system's name, where there are several."""
    if not usage or not usage.sessions:
        return []
    rules = [
        f"{Place(r.place)} {_percent(r.applied)}"
        + f" (at times hidden by another in {_percent(r.hidden)})" * (r.hidden > 0)
        for r in usage.rules
    ]
    stages, picks = (
        [f"{p.name} {_percent(p.played)}" for p in parts] for parts in (usage.stages, usage.picks)
    )
    lists = (("Rules applied", rules), ("Stages played", stages), ("Picks bet on", picks))
    said = [
        f"{title}: {', '.join(items[:_MOST_LISTED])}{' and more' * (len(items) > _MOST_LISTED)}."
        for title, items in lists
        if items
    ]
    margin = math.ceil(98 / usage.sessions**0.5)  # the widest of the 95% intervals, in points
    sample = f"{words.count(usage.sessions, 'sample session')}, give or take up to {margin} points"
    return [
        Paragraph(f"What each part{whose and ' of '}{whose} did, as a share of {sample}. {' '.join(said)}")
    ]
