"""A kernel's disk cache: it is used, it notices edits, and a fault in it costs only a compile."""

import importlib
import sys

import numba
import pytest

from wagerlab.engine.simulate import jit

KERNEL = """
from wagerlab.engine.simulate.jit import compiled
from ..rates import RATE

@compiled(inline="always")
def scaled(x):
    return x * RATE

@compiled
def run(x):
    return scaled(x) + 1
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    root = tmp_path / "toy"
    (root / "fast").mkdir(parents=True)
    for name, text in {
        "__init__.py": "",
        "base.py": "BASE = 3",
        "rates.py": "from toy import base\nRATE = 2 * base.BASE",
        "unrelated.py": "",
        "fast/__init__.py": "",
        "fast/kernel.py": KERNEL,
    }.items():
        (root / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    return root


def run_afresh():
    """Return run(7) as a new process would, and whether it came from the cache."""
    jit._source_stamp.cache_clear()
    run = importlib.import_module("toy.fast.kernel").run
    answer = run(7), bool(run.stats.cache_hits)
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]
    return answer


def test_only_an_edit_to_what_the_kernel_imports_compiles_it_again(package):
    assert run_afresh() == (43, False)
    (package / "unrelated.py").write_text("X = 1")
    assert run_afresh() == (43, True)
    (package / "base.py").write_text("BASE = 4")
    assert run_afresh() == (57, False)


def flip_a_bit(data):
    at = len(data) // 4
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("*.nbi", lambda data: b""),
        ("*.nbi", lambda data: data[:40]),
        ("*.nbc", lambda data: b"junk"),
        ("*.nbc", flip_a_bit),
    ],
)
def test_a_damaged_cache_costs_one_compile(package, pattern, damage):
    run_afresh()
    for path in package.parent.rglob(pattern):
        path.write_bytes(damage(path.read_bytes()))
    assert run_afresh() == (43, False)
    assert run_afresh() == (43, True)


def test_a_cache_that_cannot_be_written_costs_a_compile(package):
    run_afresh()
    for path in list(package.parent.rglob("*.nb?")):
        path.unlink()
        path.mkdir()
    assert run_afresh() == (43, False)
