"""The translator against CPython on generated programs, and one module under wasmtime and under Node."""

import json
import shutil
import subprocess
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wagerlab.betting.catalog import prepare
from wagerlab.betting.compiler.rule_program import program_of
from wagerlab.core.session import play_out
from wagerlab.engine.simulate.kernel import FIELDS, Account, Sessions, Stream
from wagerlab.engine.streams import session_seeds, streams
from wagerlab.engine.wasm import subset
from wagerlab.engine.wasm.compiled import Compiled
from wagerlab.engine.wasm.runners import instantiate
from wagerlab.games.roulette_model import RouletteModel

HEAD = """
class Kernel:
    n, x, b = 3, 0.5, False
    def __init__(self):
        self.ints, self.floats = np.arange(-3, 5, dtype=np.int64), np.linspace(-2, 5, 8)
        self.pair, self.fixed, self.on, self.nothing = [1.5, -2.0], (4, -9, 2, 7), True, None
    def run(self, count):
        for turn in range(count):
            try:
                self.ints[turn] = self.f2(turn, self.x)
            except Exception:
                self.ints[turn] = 99
        self.ints[7], self.floats[7] = self.n + self.b, self.x + self.pair[0]
"""
INTS = (
    "wrapped(I + I)|wrapped(I - I)|wrapped(I * I)|(I & I)|(I ^ I)|(~I)|(I >> 3)|top_bits(I, 9)|min(I, I, I)"
)
INTS += (
    "|max(I, I)|abs(I >> 1)|((I >> 1) // (I >> 1 ¦ 1))|((I >> 1) % (I >> 1 ¦ 1))|lowest_bit(I ¦ 64)"
    "|(B + 1)|bit_count(I & 9223372036854775807)"
)
INTS += "|int(F)|(I if B else I)|int(self.ints[I & 7])|int(self.ints[(I & 3) + 2])|self.fixed[I & 3]|CALL"
FLOATS = "(F + F)|(F - F)|(F * 0.75)|(F / 3)|(F // 1)|(-F)|abs(F)|min(F, F)|max(F, F)|(F if B else F)"
FLOATS += "|float(I & 1023)|(F + (I & 7))|float(self.floats[I & 7])|(F if self.on else self.nothing.at_all)"
BOOLS = "(I < I)|(I == I)|(I >= I)|(F <= F)|(F > F)|(F != F)|(not B)|(not I)"
BOOLS += "|(B and B)|(B or B or B)|(B & B)|(B ^ B)"
FORMS = {"I": INTS, "F": FLOATS, "B": BOOLS}
LEAVES = {
    "I": ["i", "j", "self.n", "0", "5", "-7", "1099511627776", "len(self.ints)"],
    "F": ["y", "self.x", "self.pair[1]", "0.1", "-2.5"],
    "B": ["self.b", "self.on", "False", "(self.nothing is None)"],
}
STATEMENTS = "i = I|j ^= I|self.n = I|i, j = I, I|self.b = B|self.ints[i & 7] = I|self.ints[2] &= I|y = SMALL"
STATEMENTS += "|self.x = self.pair[1] = SMALL|self.floats[j & 7] = SMALL|self.pair[0] += 0.25|CALL"
# Each changes a kernel's numbers, its choices, its loops or its memory, and leaves the rest as it was.
SWAPS = (
    ("1099511627776", "1099511627775", "0000000000000"),
    ("0.75", "0.50", "0.00"),
    ("(4, -9, 2, 7)", "(0, 1, 2, -7)", "(4, -9, 2, 7, 1)"),
    ("range(2)", "range(0)", "range(3)", "range(13)"),
    ("self.pair[1]", "self.pair[0]"),
    ("3, 0.5, False", "0, -1.5, True"),
    ("5, dtype=np.int64", "6, dtype=np.int64"),
    ("True, None", "False, type('Some', (), {'at_all': 2.0})"),
)


class Writer:
    """Writes a kernel of three methods, of which each may call those before it."""

    def __init__(self, rng):
        self.rng, self.loops = rng, 0

    def filled(self, form, depth):
        form = form.replace("SMALL", "min(max(F, -1e6), 1e6)")
        form = form.replace("CALL", f"self.f{self.rng.randrange(self.at)}(I, F)" if self.at else "I")
        return "".join(self.expression(sign, depth) if sign in FORMS else sign for sign in form).replace(
            "¦", "|"
        )

    def expression(self, kind, depth):
        if depth == 0 or self.rng.random() < 0.3:
            return self.rng.choice(LEAVES[kind])
        return self.filled(self.rng.choice(FORMS[kind].split("|")), depth - 1)

    def block(self, depth, in_loop=False):
        rng, lines = self.rng, []
        for _ in range(rng.randint(1, 3)):
            kind, self.loops = (
                rng.choice(["plain", "plain", "if", "loop"]) if depth else "plain",
                self.loops + 1,
            )
            if kind == "plain":
                lines.append(self.filled(rng.choice(STATEMENTS.split("|")), 2))
            elif kind == "if":
                lines += [
                    self.filled(rng.choice(["if B:", "if I and B:"]), 2),
                    *self.block(depth - 1, in_loop),
                ]
                lines += ["else:", *self.block(depth - 1, in_loop)] if rng.random() < 0.5 else []
            else:
                k = f"k{self.loops}"
                heads = [[f"for {k} in {over}:"] for over in ("range(2)", "range(1, i & 3)", "self.fixed")]
                lines += rng.choice([*heads, [f"{k} = 0", f"while {k} < 3 and j != 5:", f"    {k} += 1"]])
                lines += [f"    i ^= {k}", *self.block(depth - 1, True)]
        if depth < 2 and rng.random() < 0.4:
            exits = [self.filled("return I", 1), "raise ValueError", *["break", "continue"] * in_loop]
            lines.append(rng.choice(exits))
        return [f"    {line}" for line in lines]

    def source(self):
        lines = []
        for self.at in range(3):
            lines += [
                f"def f{self.at}(self, i, y):",
                "    j = 1",
                *self.block(2),
                self.filled("    return I", 2),
            ]
        return HEAD + "\n".join(f"    {line}" for line in lines)


def kernel_of(source):
    names = {**vars(subset), "np": np, "__source__": source}
    exec(source, names)
    return names["Kernel"]()


def both_ways(source):
    kernel = kernel_of(source)
    with Compiled(kernel.run).machine() as machine:
        machine.run(6)
        translated = [machine.read(array, 8).tolist() for array in (kernel.ints, kernel.floats)]
    kernel.run(6)
    return translated, [kernel.ints[:8].tolist(), kernel.floats.tolist()]


def compiled_records(model, runner):
    account = Account()
    kernel = Sessions(program_of(model)(model, account), account, model.limits, Stream(model.chance))
    with Compiled(kernel.play, runner).machine() as machine:
        machine.write(kernel.seeds, session_seeds(1, range(8)))
        machine.run(8)
        return machine.read(kernel.out, FIELDS * 8).reshape(FIELDS, 8).T.tolist()


def plain_records(model):
    played = streams(1, range(8), model.chance)
    return [list(play_out(model.session(*stream), model.limits)) for stream in played]


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_a_module_does_what_cpython_does_with_its_source(seed):
    translated, expected = both_ways(Writer(Random(seed)).source())
    assert translated == expected


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_kernels_that_are_nearly_alike_each_do_what_cpython_does(seed):
    rng = Random(seed)
    source = Writer(rng).source()
    for _ in range(6):
        source = source.replace(*rng.sample(rng.choice(SWAPS), 2))
        translated, expected = both_ways(source)
        assert translated == expected


def test_a_sweep_is_compiled_once_for_each_number_that_it_varies():
    modules = set()

    def runner(module):
        modules.add(module)
        return instantiate(module)

    for unit, added, goal in product((1, 2, 5), (1, 3, 4), (60, 70)):
        system = {"rules": [{"if": "loss", "add": added}, {"if": "new high", "restart": True}]}
        model = RouletteModel(*prepare(system, None, {"bankroll": 50, "unit": unit, "goal": goal}))
        assert compiled_records(model, runner) == plain_records(model)
    assert len(modules) <= 3


@pytest.mark.parametrize(
    "line",
    [
        "i = 0.5",
        "self.on = False",
        "self.ints[0] = y",
        "i = i or 1",
        "i = 2**i",
        "i = [1][0]",
        "i = 0 < i < 3",
        "i = self.f2(i, y)",
        "i = sum(self.fixed)",
        "i += 1 << 70",
        "assert i",
    ],
)
def test_all_else_is_refused(line):
    kernel = kernel_of(f"{HEAD}    def f2(self, i, y):\n        {line}\n        return i")
    with pytest.raises(SyntaxError, match=r"cannot have .* Kernel\.f2"):
        Compiled(kernel.run)


IN_NODE = """
const {module, writes, count, address, length} = JSON.parse(require("fs").readFileSync(0));
const {exports: {memory, run}} = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(module, "hex")));
for (const [at, bytes] of writes) new Uint8Array(memory.buffer).set(Buffer.from(bytes, "hex"), at);
run(count);
console.log(Buffer.from(memory.buffer, address, length).toString("hex"));
"""


class InNode:
    """An Instance that gathers what is asked of it, and has Node do it all when the result is read."""

    def __init__(self, module):
        self.job = {"module": module.hex(), "writes": []}

    def write(self, address, data):
        self.job["writes"].append((address, data.tobytes().hex()))

    def run(self, count):
        self.job["count"] = count

    def read(self, address, into):
        job = json.dumps({**self.job, "address": address, "length": len(into)})
        done = subprocess.run(["node", "-e", IN_NODE], input=job, capture_output=True, text=True, check=True)
        into[:] = list(bytes.fromhex(done.stdout))


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
@pytest.mark.parametrize("name", ["hot-in-the-last-dozen", "slow_halving", "nine-random-streets"])
def test_node_plays_the_same_sessions(name):
    path = Path(__file__).parents[1] / "systems" / "real" / f"{name}.toml"
    model = RouletteModel(*prepare(path, None, {"bankroll": 2000, "rounds": 90, "table_max": 100}))
    assert compiled_records(model, InNode) == plain_records(model)
