// Labelled controls. Each takes a field's name, its label, its value and what to call with a new one.

import { h } from "./dom.js";

/** The settings of a text field for one number. */
export const AMOUNT = { amount: "amount", inputmode: "decimal" };
export const SIGNED_AMOUNT = navigator.vendor.startsWith("Apple") ? { amount: "amount" } : AMOUNT; // an iPhone's keypad has no minus

function labelled(name, label, control, kind = "") {
  control.id = `field-${name}`;
  return h("div", { class: `field ${kind}`, "data-field": name }, h("label", { for: control.id }, label), control);
}

/** `amount` says what kind of number or list the field takes, if any, as `readAmounts` names them. */
export function textField(name, label, value, change, { placeholder, amount, inputmode } = {}) {
  const onchange = (event) => change(event.target.value);
  const input = h("input", { value: String(value ?? ""), placeholder, inputmode, "data-amount": amount, maxlength: 300, autocomplete: "off", onchange });
  return labelled(name, label, input);
}

/** Return the handler of a box for a name. If `take` refuses it, the box gets the old one back. */
export const naming = (take) => ({ target }) => {
  const name = target.value.trim();
  if (name === target.defaultValue || !take(name)) target.value = target.defaultValue;
};

export const nameField = (name, label, value, take) => labelled(name, label, h("input", { value, maxlength: 60, autocomplete: "off", onchange: naming(take) }));

/** A choice is [value, words], or [a group's title, its choices]. */
export function selectField(name, label, value, change, choices, kind = "") {
  const option = ([key, words]) =>
    Array.isArray(words)
      ? h("optgroup", { label: key }, words.map(option))
      : h("option", { value: key, selected: key === (value ?? "") }, words);
  const select = h("select", { onchange: (event) => change(event.target.value) }, choices.map(option));
  return labelled(name, label, select, kind);
}
