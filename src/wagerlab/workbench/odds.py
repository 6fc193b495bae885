"""A system's odds, worded for the page: its figures, the worst on the way, and its report."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

import wagerlab
from wagerlab.core.document import to_json
from wagerlab.core.figures import Figure, Progress
from wagerlab.core.messages import Note, said
from wagerlab.display import words
from wagerlab.display.bins import binned
from wagerlab.display.blocks import Block, Grid, Heading, Paragraph
from wagerlab.display.page import render
from wagerlab.engine.simulate.simulation import SimulationPlan
from wagerlab.questions.analyze.analyze import completed
from wagerlab.questions.analyze.course import course_of, quick_sample
from wagerlab.questions.analyze.endings import happens, shown_endings
from wagerlab.questions.analyze.result import Analysis, Distribution, Visits
from wagerlab.questions.analyze.simulation import simulated
from wagerlab.questions.analyze.text import WORST, label, method, worded
from wagerlab.questions.analyze.verdict import verdict_paragraphs, visits_caption
from wagerlab.questions.assumptions import assumptions
from wagerlab.questions.description import Description
from wagerlab.questions.run import Run
from wagerlab.questions.solve.roulette_text import best_blocks
from wagerlab.workbench.cautions import cautions
from wagerlab.workbench.drafts import Draft, spelt_out
from wagerlab.workbench.mistakes import LABELS, MENUS, on_page
from wagerlab.workbench.pay_tables import PayTableDraft
from wagerlab.workbench.requests import Work
from wagerlab.workbench.system_files import SEED, command_line
from wagerlab.workbench.usage import parts_used

# A slow route calls this now and then, with an estimate or with None. It raises if the work is to stop.
Sender = Callable[[object], None]

_SAMPLES = (250, 1_000, 4_000, 16_000, 64_000)  # sessions
_PATIENCE_SECONDS = 0.2  # most exact answers come sooner, and need no estimate
_ESTIMATING_SECONDS = 0.5  # spent on samples, after which no larger one is begun
_OF_THE_GAME = ("Game", "House rules", "Play")  # topics of the assumptions
_OF_A_SETUP = ("Game", "House rules", "Session", "Time", "Table")
_AVERAGES = ("final", "cost", "rounds", "wagered", "peak", "drawdown")


def heeding(send: Sender) -> Progress:
    """Return a progress function for the library, through which the work can be stopped."""
    return lambda done, total: send(None)


def warm_up(send: Sender) -> None:
    """Load all that an answer needs, a simulation's too."""
    system = {"bets": [["red", 1]], "progression": "martingale"}
    work = Work.model_validate({"system": system, "options": {"rounds": "13"}})
    _final(work, _analysed(work, heeding(send)))
    _sample(work, _SAMPLES[0], send)


def _sample(work: Work, sessions: int, send: Sender) -> Analysis:
    plan = SimulationPlan(sessions, SEED, progress=heeding(send))
    return completed(simulated(Run.of(work.found_system, None, work.session()), plan, "simulate"))


def figures(work: Work, send: Sender) -> dict[str, object]:
    """Return the JSON of all that the page shows of a system's odds. If that is slow, send estimates."""
    return _final(work, _analysed(work, _Estimator(work, send)))


class _Estimator:
    """An analysis's progress function, which takes turns with it to simulate ever larger samples.

    The clock decides only which estimates are shown on the way, and never the answer.
    """

    def __init__(self, work: Work, send: Sender) -> None:
        self._work, self._send, self._samples = work, send, list(_SAMPLES)
        self._due, self._spent = time.monotonic() + _PATIENCE_SECONDS, 0.0

    def __call__(self, done: float, total: float) -> None:
        self._send(None)
        if (began := time.monotonic()) < self._due or not self._samples:
            return
        work, sessions = self._work, self._samples.pop(0)
        sample = _sample(work, sessions, self._send)
        self._send({**_shown(work, sample), "notes": [], "so_far": sessions})
        took = time.monotonic() - began
        self._due = began + 2 * took
        self._spent += took if sessions > _SAMPLES[0] else 0  # the first may have had to load the engine
        if self._spent > _ESTIMATING_SECONDS:
            self._samples.clear()


def _final(work: Work, analysis: Analysis) -> dict[str, object]:
    parts = parts_used(work.system, analysis) if isinstance(work.system, Draft) else {}
    parts = {field: replace(part, mark=work.spoken(part.mark)) for field, part in parts.items()}
    notes = [note.text for note in _notes(work, analysis)]
    more = {"notes": notes, "parts": parts, "command": _command(work, analysis)}
    return {**_shown(work, analysis), **to_json(course_of(analysis, cast(Run, analysis.run).model)), **more}


def _notes(work: Work, analysis: Analysis) -> list[Note]:
    """Return the page's own cautions and then the analysis's notes, all in the page's words."""
    texts = [
        *(("as-played", text) for text in cautions(work, analysis)),
        *((n.code, on_page(n)) for n in analysis.notes),
    ]
    return [Note(code, "{text}", text=work.spoken(text)) for code, text in texts]


def _never_bust_unplayed(analysis: Analysis) -> Analysis:
    """Return an analysis in which a player who keeps all the money, for want of a first bet, runs short."""
    figures = analysis.figures
    if figures["wagered"].high != 0:
        return analysis
    return replace(analysis, figures={**figures, "broke": Figure.exactly(0), "short": figures["bust"]})


def _shown(work: Work, analysis: Analysis) -> dict[str, object]:
    analysis = _never_bust_unplayed(analysis)
    runs_short = happens(analysis.figures["short"])
    lost = "broke" if not runs_short else "short" if analysis.wagered.high == 0 else "bust"
    setup, endings = analysis.setup, [ending.name for ending in shown_endings(analysis)]
    averages = [name for name in _AVERAGES if name in analysis.figures]
    return {
        "name": spelt_out(work.system) if isinstance(work.system, str) else setup.name,
        "rules": _rules(work),
        "method": "computed" if analysis.method == "exact" and setup.game.simplified else analysis.method,
        "assumptions": [f"{topic}: {text}." for topic, text in assumptions(setup) if topic in _OF_THE_GAME],
        "verdict": verdict_paragraphs(analysis),
        "how": method(analysis),
        "best": [block.text for block in best_blocks(analysis) if isinstance(block, Paragraph)],
        "setup": _setup(setup) + (f" Visits: {analysis.visits.count:,}." if analysis.visits else ""),
        "figures": {name: _figure(analysis, name) for name in ("ahead", "bust", lost, *endings, *averages)},
        "headline": ["ahead", lost, "final"],
        "endings": endings,
        "averages": averages,
        "start": setup.start,
        "goal": setup.goal,
        "bars": _bars(analysis.distributions["final"], setup.start),
        "visits": analysis.visits and _visits(analysis.visits),
    }


def _figure(analysis: Analysis, name: str) -> dict[str, object]:
    title, text, spread = worded(analysis, name)
    return {"label": title, "value": analysis.figures[name].value, "text": text, "range": spread}


def _setup(setup: Description) -> str:
    """Return the set-up in a few short sentences, by which two pins can be told apart."""
    parts = [(topic, text) for topic, text in assumptions(setup) if topic in _OF_A_SETUP]
    parts += [(LABELS[n], MENUS[n][getattr(setup.options, n)].lower()) for n in ("over_max", "when_short")]
    return " ".join(
        f"{topic}: {text}." for topic, text in [("Unit", words.money(setup.options.unit)), *parts]
    )


def worst(work: Work, send: Sender) -> dict[str, object]:
    """Return the JSON of the lowest bankroll, largest bet and longest losing streak in a quick simulation."""
    if (sample := quick_sample(work.one_visit(), SEED)) is None:
        return {
            "rows": [],
            "how": said("These sessions are too long to simulate. Give a number in {option.rounds}."),
        }
    rows = [{"label": label(sample.setup, name), "figures": [*_this_bad(sample, name)]} for name in WORST]
    return {
        "columns": ["This bad or worse in 1 session of 2", "This bad or worse in 1 session of 20"],
        "rows": rows,
        "how": f"Estimated from {sample.setup.sessions:,} simulated sessions. Any range is a 95% interval.",
    }


def _this_bad(sample: Analysis, name: str) -> Iterator[dict[str, str]]:
    for level in (0.5, 0.05 if name == "lowest" else 0.95):
        text, spread = words.value_and_range(sample.method, sample.quantiles[name][level], words.money)
        yield {"text": text, "range": "" if spread == f"{text} to {text}" else spread}


def report(work: Work, send: Sender) -> str:
    """Return the report as one page of HTML."""
    result = _analysed(work, heeding(send))
    page = replace(_never_bust_unplayed(result), notes=_notes(work, result))._report()
    return render(
        replace(
            page,
            assumptions=[*_system_blocks(work), *page.assumptions],
            command=_command(work, result),
            how=_where_to_type(work),
        )
    )


def _system_blocks(work: Work) -> Iterator[Block]:
    if rows := _rules(work):
        yield from (Heading("The system in words"), Grid([""], [[row] for row in rows], "l"))


def _where_to_type(work: Work) -> str:
    files = ["system"] * isinstance(work.system, Draft) + ["game"] * isinstance(work.game, PayTableDraft)
    beside = f", with the workbench's download of the {' and of the '.join(files)} in the same folder"
    return f"In a terminal{beside if files else ''}:"


def _rules(work: Work) -> list[str]:
    return sentences.all() if (sentences := work.sentences()) else []


def _command(work: Work, analysis: Analysis) -> str:
    return command_line(work, {"sessions": analysis.setup.sessions, "seed": SEED} if analysis.sampled else {})


def _analysed(work: Work, progress: Progress) -> Analysis:
    return wagerlab.analyze(work.found_system, seed=SEED, workers=1, progress=progress, **work.session())


def _visits(visits: Visits) -> dict[str, object]:
    return {"curve": to_json(visits.curve), "caption": visits_caption(visits)}


def _bars(distribution: Distribution, start: float) -> dict[str, object]:
    if not any(distribution.chances):
        return {"width": 1, "list": []}
    bins, listed = binned(vars(distribution), start), []
    for at, chance, behind, span in zip(bins.middles, bins.chances, bins.behind, bins.spans, strict=True):
        amounts = " to ".join(map(words.money, dict.fromkeys(span)))
        text = f"{amounts}: {words.chance(chance)}"
        listed.append({"at": at, "chance": chance, "side": "behind" if behind else "ahead", "text": text})
    return {"width": bins.width, "list": listed}
