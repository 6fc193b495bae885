"""Record a release, so that later versions are held to it. With a checkout of it in ../released:

    PYTHONPATH=../released/src:tests .venv/bin/python -m release.record NAME

This asks that source the questions in questions.py, drives its pages in Chromium, and writes the folder
tests/release/NAME/, which the tests find by themselves. Keep the folders of earlier releases as they are.
"""

import io
import json
import os
import re
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from enum import Enum
from pathlib import Path

import httpx
from conftest import Ran
from release import observe, questions
from release.pins import FIGURE, lost_values, write_files
from web.driving import chromium, serving

import wagerlab
from wagerlab.cli import run

SOURCE = Path(wagerlab.__file__).resolve().parents[1]
EXAMPLES = {f"examples/{p.name}": p.read_text("utf-8") for p in sorted(SOURCE.glob("../examples/*.toml"))}


def cli(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        return Ran(run(arguments), out.getvalue(), err.getvalue())


def completed(command, **defaults):
    """Return a command line with those flags added that it does not have."""
    return " ".join([command, *(f"--{k} {v}" for k, v in defaults.items() if f"--{k} " not in command)])


def members(thing):
    found = {name: getattr(thing, name) for name in observe.members(thing)}
    return {name: observe.signature(member) for name, member in found.items()}


def keys(value):
    found = observe.keys(value)
    for path in list(found):
        if found.get(path) == "object" and all(found.get(f"{path}.{part}") == "number" for part in FIGURE):
            found[path] = "figure"
            for part in FIGURE:
                del found[f"{path}.{part}"]
    return found


def exports():
    for name, thing in observe.exports().items():
        is_class = isinstance(thing, type)
        is_enum = is_class and issubclass(thing, Enum)  # whose signature is Python's, and varies with it
        call = None if is_enum else observe.signature(thing)
        yield (
            name,
            {"call": call, "bases": observe.bases(thing), "members": members(thing) if is_class else {}},
        )


def objects():
    for expression in questions.OBJECTS:
        thing = observe.evaluate(expression)
        document = thing.to_dict() if hasattr(thing, "rows") else {}
        pin = {
            "members": members(thing),
            "columns": observe.columns(thing),
            "as in JSON": [key for key, value in document.items() if value and getattr(thing, key) == value],
            "figures": list(document.get("figures", ())),
        }
        yield expression, pin


def flags(command="wagerlab"):
    rows = observe.help_rows(cli, command)
    yield command, rows
    for word in rows:
        if not word.startswith("-"):
            yield from flags(f"{command} {word}")


def documents():
    for command, paths in questions.DOCUMENTS.items():
        document = observe.document(cli, command)
        assert command != questions.BOUNDED or document["method"] == "bounded", "Find a harder question."
        if command == "systems":
            paths = [path for system in document["systems"] for path in paths_of_built_in(system)]
        pin = {"keys": keys(document), "values": observe.parts(document, paths)}
        searched = command.startswith("bankroll")  # a better search may end on another sample
        pin["notes"] = list(observe.notes(document)) if "notes" in document and not searched else []
        if command.startswith(("compare", "backtest")):
            pin["csv"] = observe.csv_header(cli, command)
        yield command, pin


def paths_of_built_in(system):
    start = f"systems.{system['name']}"
    yield from (f"{start}.game", f"{start}.progression")
    yield from (f"{start}.parameters.{parameter['name']}.default" for parameter in system["parameters"])


def simulations():
    built_ins = [
        name for system in wagerlab.systems().systems for name in (system["name"], *system["aliases"])
    ]
    needs = {"optimal": " --bankroll 10 --goal 25 --rounds 6", "computer": " --rounds 8"}
    for asked in [*(name + needs.get(name, "") for name in built_ins), *EXAMPLES, *questions.SIMULATIONS]:
        rounds = {} if "--cards" in asked else {"rounds": 20}
        command = completed(f"simulate {asked}", **rounds, sessions=100, seed=1, workers=1)
        answer = observe.answer(observe.document(cli, f"{command} --engine python"))
        try:
            compiled = observe.answer(observe.document(cli, f"{command} --engine compiled"))
        except AssertionError:  # a player for the plain loop only
            yield command, {"engines": ["python"], "answer": answer}
        else:
            assert not list(lost_values(answer, compiled)), command
            yield command, {"engines": ["compiled", "python"], "answer": answer}
    for asked in questions.LARGE_SIMULATIONS:
        command = completed(f"simulate {asked}", sessions=300_000, seed=1)
        answer = observe.answer(observe.document(cli, f"{command} --engine compiled"))
        yield command, {"engines": ["compiled"], "answer": answer}


def analyses():
    suggested = [re.search("wagerlab analyze (.*)", text)[1] for text in EXAMPLES.values()]
    for asked in [*suggested, *questions.ANALYSES]:
        document = observe.document(cli, f"analyze {asked}")
        assert document["method"] == "exact" or "--sessions" in asked, f"{asked} has no fixed answer."
        yield f"analyze {asked}", observe.answer(document)


def requests(address):
    with httpx.Client(base_url=f"{address}api/", timeout=60, trust_env=False) as api:
        for name, asked in questions.REQUESTS.items():
            pins = []
            for request, (status, reply) in zip(asked, observe.replies(api, asked), strict=True):
                assert (status == 200) != (name == "refusals"), (request["route"], reply)
                values = observe.parts(reply, request["values"])
                pins.append(request | {"status": status, "keys": keys(reply), "values": values})
            yield name, pins


def settled(page):
    """Return what the page shows once it has nothing more to work out."""
    page.wait_for_timeout(1000)
    page.wait_for_selector("[aria-busy=true]", state="detached")
    return observe.screen(page)


def enter(page, **fields):
    for name, value in fields.items():
        field = page.locator(f'[id="field-{name}"]')
        is_choice = field.evaluate("field => field.tagName") == "SELECT"
        (field.select_option if is_choice else field.fill)(str(value))


def reopened(page, path):
    page.goto(path)
    return {"path": path, "screen": settled(page), "storage": page.evaluate("({...localStorage})")}


def workbench(page):
    """Pin a system of each kind, and leave a staged file open over a file of spins."""

    def pin():
        settled(page)
        page.click("#pin")

    page.goto("/")
    enter(page, rounds=12)
    pin()
    enter(page, kind="own-stakes", progression="1, 3, 7", at_end="stay", wait=1, reset_on="new high")
    page.click('[data-bet="17"]')
    page.fill("#name", "Rouge & dix-sept ♥")
    enter(page, wheel="american", zero_rule="en-prison", rounds=6, stop_loss=90, goal="+50", table_min=5)
    enter(page, table_max=60, table_limit=100, over_max="reset", when_short="all-in")
    pin()
    enter(page, kind="labouchere", wait="", **{"progression.line": "1, 2", "progression.repeat": "false"})
    page.fill("#name", "")
    pin()
    enter(page, kind="two-dozens", wheel="european", zero_rule="none")
    pin()
    page.set_input_files("#system-file", "examples/three-strikes.toml")
    page.click("#stage-2")
    enter(page, rounds=8)
    pin()
    enter(page, bankroll=500)
    page.set_input_files("#spins-file", "log.csv")
    enter(page, **{"spins.column": "number", "spins.double_zero": 37, "spins.newest_first": "true"})
    settled(page)
    with page.expect_response("**/api/backtest") as backtest:
        saved = reopened(page, "/")
    saved |= {"course": backtest.value.json()["course"], "file": observe.file_text(page), "pins": []}
    for index in range(len(saved["screen"]["pins"])):
        page.click(f"#edit-pin-{index}")
        saved["pins"].append({part: shown for part, shown in settled(page).items() if part != "pins"})
    return saved


def table(page):
    """Sit at a table with rules of one's own, which a later server knows nothing of."""
    page.goto("/roulette.html")
    page.wait_for_selector(".felt")
    page.evaluate("document.querySelectorAll('details').forEach((part) => part.open = true)")
    enter(page, wheel="american", zero_rule="la-partage", bankroll=250, table_min=2, table_max=50)
    page.click("text=Sit down >> nth=-1")
    settled(page)
    return reopened(page, "/roulette.html")


def saved(address):
    with chromium() as browser:
        for visit in (workbench, table):
            size = {"width": 1440, "height": 1000}
            with browser.new_context(base_url=address, viewport=size, reduced_motion="reduce") as context:
                yield visit.__name__, visit(context.new_page())


def written(pins):
    """Return JSON with a line for each pin, and ten digits to a number."""
    pins = json.loads(json.dumps(pins), parse_float=lambda text: float(f"{float(text):.10g}"))
    lines = (json.dumps({name: pin}, ensure_ascii=False, separators=(",", ":")) for name, pin in pins.items())
    return "{\n" + ",\n".join(line[1:-1] for line in lines) + "\n}\n"


def main(name):
    folder = Path(__file__).resolve().parent / name
    print(f"Recording {SOURCE} in {folder}")
    os.environ["PYTHONPATH"] = str(SOURCE)  # for the server, which starts in another folder
    topics = {"files": questions.FILES | EXAMPLES}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), serving() as (address, _):
        write_files(topics["files"], Path(scratch))
        for topic in (exports, objects, flags, documents, simulations, analyses):
            topics[topic.__name__] = dict(topic())
        topics |= {"requests": dict(requests(address)), "saved": dict(saved(address))}
    texts = {f"{topic}.json": written(pins) for topic, pins in topics.items()}
    assert not any('"(gone)"' in text for text in texts.values()), "A path in questions.py leads nowhere."
    write_files(texts, folder)


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
