// What is typed in a box is taken once: on Enter, when the box is left, or before anything else acts on the work.
// So nothing is worked out for half a number. A box takes part by having an `onchange`, which only this file sets off.

let box = null; // that holds text which is not taken yet
let isPressed = false; // whether the mouse is down on something that waits for a click

const takesPart = (element) => element.matches?.("input:not([type])") && !!element.onchange;
export const isUntaken = (element) => element === box;

function hold(input) {
  box = input;
  document.body.classList.toggle("typing", !!input);
}

/** Take what has been typed, if anything has. */
export function takeTyped() {
  const typedIn = box;
  hold(null);
  typedIn?.onchange({ target: typedIn });
}

function onKey(event) {
  if (event.target !== box || event.isComposing) return;
  if (event.key === "Enter") takeTyped();
  if (event.key !== "Escape") return;
  event.preventDefault();
  box.value = box.defaultValue;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function release() {
  isPressed = false;
  if (box !== document.activeElement) takeTyped();
}

const listeners = {
  input({ target }) {
    if (target !== box) takeTyped();
    if (takesPart(target)) hold(target.value === target.defaultValue ? null : target);
  },
  change: (event) => takesPart(event.target) && event.stopImmediatePropagation(),
  keydown: onKey,
  // Taking a number may move what is under the mouse, so a box that is left by a press waits for its click.
  mousedown: ({ button, target }) => (isPressed = !button && !target.closest("input, select, textarea")),
  focusout: ({ target }) => target === box && !isPressed && takeTyped(),
  click: ({ target }) => target !== box && takeTyped(),
  mouseup: () => setTimeout(release),
  dragend: release,
  drop: takeTyped,
  visibilitychange: takeTyped,
  pagehide: takeTyped,
};
for (const [type, listener] of Object.entries(listeners)) addEventListener(type, listener, true);
