"""What a person does to a page, and what they can see and reach on it."""

from contextlib import contextmanager

from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1440, "height": 1000}, {"width": 360, "height": 700}

_DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
}"""
_OUT_OF_REACH = """() => [...document.querySelectorAll('button, input, select, textarea, summary, a, td')]
  .filter((part) => part.checkVisibility() && !part.closest('[inert]'))
  .filter((part) => {
    part.scrollIntoView({block: 'nearest'});
    const {left, right, y, height} = part.getBoundingClientRect();
    const onTop = (x) => part.contains(document.elementFromPoint(x, y + height / 2));
    const scrolledSideways = part.closest('.grid')?.scrollLeft;
    return scrolledSideways || ![left + 4, (left + right) / 2, right - 4].every(onTop);
  })
  .map((part) => part.outerHTML.slice(0, 120))"""


@contextmanager
def fresh_browser(browser, address, size=DESKTOP):
    """Yield a context with nothing stored, in which no script may fail and no other host be asked."""
    with browser.new_context(base_url=address, viewport=size, reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)  # the static site starts slowly on a busy machine
        faults = []
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", lambda sent: "://127.0.0.1:" in sent.url or faults.append(sent.url))
        yield context
    assert faults == []


def figure(page, name):
    return expect(page.locator(f"[data-figure={name}]"))


def spot(page, bet):
    return page.locator(f'[data-bet="{bet}"]')


def enter(box, text):
    """Type in a box and leave it."""
    box.fill(text)
    box.blur()


def set_options(page, **options):
    for name, value in options.items():
        field = page.locator(f'[id="field-{name}"]')
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(str(value))
        else:
            enter(field, str(value))


def downloaded(page, button, folder):
    with page.expect_download() as started:
        page.click(button)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def drop_file(page, name, text):
    page.evaluate(_DROP, [name, text])


def double_click(page, selector, gap):
    """Click a control, and `gap` ms later whatever is then at that place.

    Each click carries its own time, so that the gap is the same however busy the machine is.
    """
    expect(page.locator("button[aria-disabled=true]")).to_have_count(0)  # the last gesture is over
    page.hover(selector)  # which fails if it is covered
    box = page.locator(selector).bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    press, kinds = {"clickCount": 1, **place}, ("Pressed", "Released")
    _twice(page, "Input.dispatchMouseEvent", [press | {"type": f"mouse{kind}"} for kind in kinds], gap)


def enter_twice(page, selector, gap, *, held=False):
    """Press Enter on a control, and again `gap` ms later wherever the focus then is."""
    page.focus(selector)
    page.keyboard.press("Shift")  # this is a new gesture
    key = {"key": "Enter", "windowsVirtualKeyCode": 13}
    events = [key | {"type": "keyDown", "text": "\r"}, key | {"type": "keyUp"}]
    _twice(page, "Input.dispatchKeyEvent", events, gap, {"autoRepeat": held})


def _twice(page, command, events, gap, second=None):
    session, now = page.context.new_cdp_session(page), page.evaluate("Date.now()")
    for at, more in ((now, {}), (now + gap, second or {})):
        page.wait_for_timeout(at - now)
        for event in events:
            session.send(command, event | more | {"timestamp": at / 1000})


def settled(page):
    """Wait until the page has done all that it was told to, a second action too if there was one."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def assert_within_reach(page):
    """Fail if any control or cell is covered or cut off, or if the page scrolls sideways."""
    assert not (covered := page.evaluate(_OUT_OF_REACH)), (page.viewport_size, covered)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
