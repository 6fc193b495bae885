"""A release's requests are still answered, and the work that its pages saved still opens."""

import json
import time

from release import observe
from release.pins import each, lost_keys, lost_values


@each("requests")
def test_the_routes_take_the_same_requests_and_keep_their_keys(api, release, name, pin):
    for request, (status, reply) in zip(pin, observe.replies(api, pin), strict=True):
        assert status == request["status"], (request["route"], reply)
        assert list(lost_keys(request["keys"], observe.keys(reply))) == [], request["route"]
        values = observe.parts(reply, request["values"])
        assert list(lost_values(request["values"], values)) == [], request["route"]


def expect_screen(page, wanted):
    deadline = time.monotonic() + 30
    while (lost := list(lost_values(wanted, observe.screen(page)))) and time.monotonic() < deadline:
        page.wait_for_timeout(100)
    assert lost == []


@each("saved")
def test_saved_work_opens_whole(page, release, name, pin):
    page.add_init_script(f"localStorage.length || Object.assign(localStorage, {json.dumps(pin['storage'])})")
    if "course" in pin:
        with page.expect_response(lambda sent: sent.url.endswith("/api/backtest") and sent.ok) as backtest:
            page.goto(pin["path"])
        assert list(lost_values(pin["course"], backtest.value.json()["course"])) == []
    else:
        page.goto(pin["path"])
    expect_screen(page, pin["screen"])
    page.reload()  # whatever the page wrote back on opening is as good
    expect_screen(page, pin["screen"])
    if "file" in pin:
        assert observe.file_text(page) == pin["file"]
    for index, wanted in enumerate(pin.get("pins", ())):
        page.click(f"#edit-pin-{index}")
        expect_screen(page, wanted)
        # Scrolling may put the next button under the pointer, where a quick click counts as a double one.
        page.wait_for_selector(f"#edit-pin-{index}[aria-disabled]", state="detached")
