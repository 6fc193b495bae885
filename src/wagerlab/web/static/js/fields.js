// Labelled controls. Each takes a field's name, its label, its value and what to call with a new one.

import { h } from "./dom.js";

function labelled(name, label, control, kind = "") {
  control.id = `field-${name}`;
  return h("div", { class: `field ${kind}`, "data-field": name }, h("label", { for: control.id }, label), control);
}

export function textField(name, label, value, change, placeholder = "", kind = "") {
  const oninput = (event) => change(event.target.value);
  const input = h("input", { value: String(value ?? ""), placeholder, maxlength: 300, autocomplete: "off", oninput });
  return labelled(name, label, input, kind);
}

/** A choice is [value, words], or [a group's title, its choices]. */
export function selectField(name, label, value, change, choices, kind = "") {
  const option = ([key, words]) =>
    Array.isArray(words)
      ? h("optgroup", { label: key }, words.map(option))
      : h("option", { value: key, selected: key === (value ?? "") }, words);
  const select = h("select", { onchange: (event) => change(event.target.value) }, choices.map(option));
  return labelled(name, label, select, kind);
}

/** Return what was typed as a number if it is plainly one. Anything else is left for the server to judge. */
export function typed(text) {
  const word = text.trim();
  if (/^[-+]?(\d{1,15}(\.\d{0,2})?|\.\d{1,2})$/.test(word)) return Number(word);
  return word || undefined;
}
