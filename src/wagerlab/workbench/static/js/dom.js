// Building elements. Strings always become text, never markup.

import { isUntaken } from "./typing.js";

export const byId = (id) => document.getElementById(id);
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onfocus", "onpointerdown", "onkeydown"];
// What other modules add to an element after it is drawn, and a redraw leaves alone.
const ADDED_NOTES = ".error, .reading";
const ADDED_ATTRIBUTES = ["aria-invalid", "aria-describedby", "aria-disabled"];

const nodes = (children) =>
  children.flat(3).filter((child) => child === 0 || child).map((child) => (child instanceof Node ? child : new Text(child)));

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's children. Where they include controls, use `redraw`. */
export const fill = (parent, ...children) => parent.replaceChildren(...nodes(children));

/**
 * Make an element's children look like the new ones, keeping every node that has a counterpart among them.
 * So the focus, a half-made click and a list that is being typed into all survive.
 */
export function redraw(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  updateChildren(parent, nodes(children));
  if (hadFocus && !parent.contains(document.activeElement)) parent.querySelector("input, select, button")?.focus({ preventScroll: true });
}

const identity = (node) => `${node.nodeName} ${node.id || node.dataset?.field || node.dataset?.key || ""}`;

function updateChildren(parent, wanted) {
  const spare = [...parent.childNodes].filter((node) => !node.matches?.(ADDED_NOTES));
  const children = wanted.map((fresh) => {
    const at = spare.findIndex((old) => identity(old) === identity(fresh));
    return at < 0 ? fresh : update(spare.splice(at, 1)[0], fresh);
  });
  for (const node of spare) node.remove();
  children.forEach((node, at) => node === parent.childNodes[at] || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

function update(old, fresh) {
  if (old instanceof Text) return old.data === fresh.data ? old : Object.assign(old, { data: fresh.data });
  // Text that is being typed, or a menu that is being gone through, is not taken yet, and so the work does not have it.
  if (old.browsed || isUntaken(old)) return Object.assign(old, { onchange: fresh.onchange });
  const value = fresh.matches("select, input[value]") ? fresh.value : null;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && !ADDED_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) old[name] = fresh[name];
  updateChildren(old, [...fresh.childNodes]);
  if (value !== null) setValue(old, value);
  return old;
}

/** Set a control's value, unless it has it already but for spaces, which would disturb whoever types there. */
export function setValue(control, value) {
  if (control.value.trim() !== value.trim()) control.value = value;
}

/** Return an element holding the service's HTML, in which all of a user's text is escaped. */
export function markup(html) {
  const element = Object.assign(h("div"), { innerHTML: html });
  for (const cell of element.querySelectorAll(".wide td")) {
    const heading = cell.closest("table").tHead.rows[0]?.cells[cell.cellIndex].textContent;
    if (heading) cell.dataset.label = heading; // a phone shows it above the cell
  }
  return element;
}

export const tile = (label, value, { note, id, tone } = {}) =>
  h("div", { class: tone }, h("dt", {}, label), h("dd", { id }, value), note && h("dd", { class: "range" }, note));
