import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import wagerlab
from wagerlab.engine.simulate import simulation
from wagerlab.engine.simulate.budget import Budget, Budgets
from wagerlab.engine.simulate.effort import lines_a_round
from wagerlab.engine.simulate.engines import ProgramEngine
from wagerlab.questions.analyze import method as analysis
from wagerlab.questions.run import Run
from wagerlab.roulette import Player

SMALL_BUDGETS = Budgets(Budget(1e6), Budget(1e5))
RUN = {"sessions": 1000, "rounds": 8, "seed": 4}
SCRIPT = """
import wagerlab
from concurrent.futures import ProcessPoolExecutor
from wagerlab.roulette import Player

SPOTS = ["red", "17"]


class Mine(Player):
    def place_bets(self):
        self.table.place(self.rng.choice(SPOTS), 1)

if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        runs = [wagerlab.simulate(Mine, sessions=500, rounds=9, seed=1, executor=e) for e in (pool, None)]
    print(runs[0].to_dict() == runs[1].to_dict())
"""


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *job):
        self.jobs += 1
        return super().submit(*job)


class Doubler(Player):
    losses = 0

    def place_bets(self):
        self.table.place("red", 2**self.losses)

    def observe(self, spin):
        self.losses = 0 if spin.net > 0 else self.losses + 1


@pytest.mark.parametrize("system", ["labouchere", "random", "computer", Doubler])
def test_threads_give_the_local_answer_and_leave_the_class_alone(system):
    methods = dict(vars(Doubler))
    with Counting(3) as threads:
        there = wagerlab.simulate(system, executor=threads, **RUN)
    assert threads.jobs
    here = wagerlab.simulate(system, workers=1, **RUN)
    for part in ("figures", "quantiles", "distributions"):
        assert there.to_dict()[part] == here.to_dict()[part]
    assert all(vars(Doubler)[name] is method for name, method in methods.items())


def test_a_class_in_main_travels_to_processes(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    ran = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert ran.stdout == "True\n", ran.stderr


def test_a_pool_that_loses_a_process_changes_nothing(dice):
    def end_a_process(done, total):
        if done == 1:
            next(iter(pool._processes.values())).kill()

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        there = wagerlab.simulate(dice, executor=pool, workers=1, progress=end_a_process, **RUN)
    assert there.to_dict() == wagerlab.simulate(dice, workers=1, **RUN).to_dict()


def test_state_that_sessions_share_is_found_on_a_worker():
    met = list(range(1000))

    class Remembers(Player):
        def place_bets(self):
            met.append(self.rng.random())
            self.table.place("red", 1 + len(met) % 3)

    with Counting(2) as threads:
        there = wagerlab.simulate(Remembers, executor=threads, engine="python", **RUN)
    del met[1000:]
    assert there.to_dict() == wagerlab.simulate(Remembers, workers=1, engine="python", **RUN).to_dict()
    assert "hidden-state" in [note.code for note in there.notes]


def test_a_player_that_cannot_be_sent_plays_here_and_says_so():
    class Locked(Doubler):
        lock = threading.Lock()

    with Counting(2) as threads:
        result = wagerlab.simulate(Locked, executor=threads, **RUN)
    assert "one-process" in [note.code for note in result.notes]
    assert result.figures == wagerlab.simulate(Doubler, **RUN).figures


def test_the_clock_cuts_short_only_a_run_without_a_seed(monkeypatch):
    monkeypatch.setattr(analysis, "_BUDGETS", SMALL_BUDGETS)
    unhurried = wagerlab.analyze("random", seed=1, workers=1).to_dict()
    monkeypatch.setattr(analysis, "_MOST_SECONDS", 0)
    with Counting(2) as threads:
        assert wagerlab.analyze("random", seed=1, executor=threads).to_dict() == unhurried
    assert threads.jobs
    assert "out-of-time" in [note.code for note in wagerlab.analyze("random").notes]


def test_the_time_that_a_kernel_takes_to_compile_does_not_shrink_the_sample(monkeypatch):
    clock, play = SimpleNamespace(now=0, monotonic=lambda: clock.now), ProgramEngine.play

    def slow_at_first(*arguments, **keywords):
        clock.now = 1000
        return play(*arguments, **keywords)

    monkeypatch.setattr(simulation, "time", clock)
    monkeypatch.setattr(ProgramEngine, "play", slow_at_first)
    monkeypatch.setattr(analysis, "_BUDGETS", SMALL_BUDGETS)
    result = wagerlab.analyze({"bets": "p", "picks": {"p": {"from": "dozens", "by": "random"}}}, rounds=5)
    assert clock.now and "out-of-time" not in [note.code for note in result.notes]


def test_a_slow_player_is_measured_in_lines_and_always_the_same():
    class Slow(Doubler):
        def playing(self):
            return sum(step for step in range(1000)) > 0

    quick, slow, again = (lines_a_round(Run.of(player, None, {}).model) for player in (Doubler, Slow, Slow))
    assert quick + 1000 < slow == again


def test_a_backtest_sends_its_prediction_with_the_systems_parameters(monkeypatch):
    monkeypatch.setattr(analysis, "_BUDGETS", SMALL_BUDGETS)
    spins, run = [str(n * 7 % 37) for n in range(60)], {"rounds": 5, "set": {"line": [9, 9]}}
    with Counting(2) as threads:
        wagerlab.backtest("random", spins, rounds=5, executor=threads)
    assert threads.jobs
    predicted = wagerlab.backtest("labouchere", spins, **run).chance["figures"]["wagered"]["value"]
    assert predicted == wagerlab.analyze("labouchere", **run).wagered.value


@pytest.mark.parametrize(
    "line", ["simulate random --sessions 1e9", "compare random --vary unit=1..500 --rounds 9"]
)
def test_ctrl_c_leaves_no_local_process(interrupt, line):
    code, errors, left = interrupt([*line.split(), "--workers", "2"], lambda run: len(run.children()) >= 4)
    assert (code, left, "Traceback" in errors) == (130, [], False)
