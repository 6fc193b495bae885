"""A release's command lines are still taken, and give the same keys and numbers."""

import pytest
from release import observe
from release.pins import each, lost_keys, lost_values

pytestmark = pytest.mark.usefixtures("files")


@each("flags")
def test_a_command_keeps_its_subcommands_and_flags(cli, release, name, pin):
    assert list(lost_values(pin, observe.help_rows(cli, name))) == []


@each("documents")
def test_a_command_keeps_its_json(cli, release, name, pin):
    document = observe.document(cli, name)
    assert list(lost_keys(pin["keys"], observe.keys(document))) == []
    assert list(lost_values(pin["values"], observe.parts(document, pin["values"]))) == []
    assert set(pin["notes"]) <= {note["code"] for note in document.get("notes", ())}
    if "csv" in pin:
        assert set(pin["csv"]) <= set(observe.csv_header(cli, name))


@each("simulations")
def test_a_seed_gives_the_same_sessions_on_each_engine(cli, release, name, pin):
    for engine in pin["engines"]:
        document = observe.document(cli, f"{name} --engine {engine}")
        assert document["engine"] == engine
        assert list(lost_values(pin["answer"], observe.answer(document), engine)) == []


@each("analyses")
def test_an_analysis_gives_the_same_answer(cli, release, name, pin):
    assert list(lost_values(pin, observe.answer(observe.document(cli, name)))) == []
