"""The real server, without a browser: what it refuses, and how it starts and stops."""

import base64
import json
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import islice

import httpx
import psutil
import pytest
from web.driving import serving

SLOW = {
    "system": {"bets": [["0", 1]], "rules": [{"if": "new high", "restart": True}, {"add": "gap(red)"}]},
    "options": {"bankroll": 9000, "rounds": 2000},
}


def error_of(response, status=422):
    assert response.status_code == status, response.text
    return response.json()["errors"][0]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(api, address, headers):
    assert api.get(address, headers=headers).status_code == 403
    assert api.post("analyze", json={"system": "flat"}, headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("analyze", '{"system": {"bets": [["red", 1]], "rules": [{"if": ' + "[" * 900 + "]" * 900 + "}]}}"),
        ("analyze", '{"system": {"progression": ' + "[" * 900 + "]" * 900 + "}}"),
        ("analyze", "[" * 100_000),
        ("file", json.dumps({"system": {"bets": [["red", 1]]}, "text": "# \ud800"})),
        ("file", json.dumps({"system": {"bets": [["red", 1]], "name": "\ud800"}})),
        ("felt", b"\xff"),
        ("nothing", "{}"),
    ],
    ids=lambda text: text[:40],
)
def test_a_request_that_cannot_be_read_is_refused(api, route, body):
    assert "failed on this" not in error_of(api.post(route, content=body))["message"]


def test_bodies_and_uploads_are_bounded(api):
    assert "limit" in error_of(api.post("analyze", content=iter([b" " * 600_000] * 2)), 413)["message"]
    content = base64.b64encode(b"1\n" * 5_000_001).decode()
    large = {"system": "flat", "file": {"name": "spins.txt", "content": content}}
    assert "limit" in error_of(api.post("backtest", json=large))["message"]


def test_ever_larger_samples_arrive_while_the_work_goes_on(api):
    with api.stream("POST", "analyze", json=SLOW, timeout=120) as reply:
        samples = [json.loads(line)["estimate"] for line in islice(reply.iter_lines(), 2)]
    assert [sample["so_far"] for sample in samples] == [250, 1000]
    assert all(sample["figures"]["ahead"]["range"] for sample in samples)


def test_a_port_in_use_is_explained(address, cli):
    ran = cli("web", "--no-browser", "--port", httpx.URL(address).port)
    assert ran.code == 2 and "is in use" in ran.err and "--port" in ran.err


def test_a_missing_extra_is_explained(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)  # which is how Python marks a module as absent
    ran = cli("web")
    assert ran.code == 2 and "pip install" in ran.err and "[web]" in ran.err


def still_works(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_ctrl_c_during_work_is_quiet_and_leaves_no_process():
    with (
        serving(stderr=subprocess.PIPE) as (url, process),
        httpx.stream("POST", f"{url}api/analyze", json=SLOW, timeout=120, trust_env=False),
    ):
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (130, "")
    assert workers and not any(map(still_works, psutil.wait_procs(workers, 2)[1]))


def test_the_server_starts_without_loading_what_only_reports_and_simulations_need():
    code = "import sys, wagerlab.workbench.app; print(*{'matplotlib','wasmtime','scipy'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []
