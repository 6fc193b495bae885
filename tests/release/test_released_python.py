"""Code that was written for a release still runs."""

import pytest
from release import observe
from release.pins import FIGURE, each, lost_calls, lost_values


def lost_members(pin, thing):
    for name, call in pin["members"].items():
        if not hasattr(thing, name):
            yield f"{name} is gone"
        elif call:
            yield from (
                f"{name}: {loss}" for loss in lost_calls(call, observe.signature(getattr(thing, name)))
            )


@each("exports")
def test_an_exported_name_takes_the_same_calls(release, name, pin):
    assert name in observe.exports()
    thing = observe.exports()[name]
    if pin["call"]:
        assert list(lost_calls(pin["call"], observe.signature(thing))) == []
    assert set(pin["bases"]) <= set(observe.bases(thing))
    assert list(lost_members(pin, thing)) == []


@each("objects")
@pytest.mark.usefixtures("files")
def test_an_object_keeps_its_methods_attributes_and_columns(release, name, pin):
    thing = observe.evaluate(name)
    assert list(lost_members(pin, thing)) == []
    columns = observe.columns(thing)
    for table, names in pin["columns"].items():
        assert set(names) <= set(columns.get(table, ())), table
    if pin["as in JSON"]:
        document = thing.to_dict()
        assert [key for key in pin["as in JSON"] if getattr(thing, key) != document[key]] == []
    for figure in pin["figures"]:
        attributes = {part: getattr(getattr(thing, figure), part) for part in FIGURE}
        assert list(lost_values(attributes, thing.to_dict()["figures"][figure])) == []
