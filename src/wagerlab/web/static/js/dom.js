// Building elements. Strings always become text, never markup.

export const byId = (id) => document.getElementById(id);
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const present = (children) => children.flat(3).filter((child) => child === 0 || child);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's children, leaving the focus on the control with the same id, or else in its place. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...present(children));
  if (focused) (byId(focused.id) ?? parent.querySelector("input, select, button"))?.focus();
}

export const tile = (label, value, { note, id, tone } = {}) =>
  h("div", { class: tone }, h("dt", {}, label), h("dd", { id }, value), note && h("dd", { class: "range" }, note));
