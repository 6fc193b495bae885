// The options of a session and a table, as fields.

import { catalog } from "./catalog.js";
import { AMOUNT, selectField, textField } from "./fields.js";

const TAKES_MORE_THAN_DIGITS = ["goal", "stop_loss", "trailing_stop"]; // such as +20%

export const inWords = (name) => name[0].toUpperCase() + name.slice(1).replaceAll(/[-_](?=[a-z])/g, " ");

export function optionField(name, options, change, usual = catalog.defaults[name], label = catalog.labels[name]) {
  const set = (value) => change(name, value);
  const takes = name === "on" ? {} : TAKES_MORE_THAN_DIGITS.includes(name) ? { amount: "amount" } : AMOUNT;
  const menu = catalog.menus[name];
  return menu
    ? selectField(name, label, options[name] ?? (usual || ""), set, menu)
    : textField(name, label, options[name], set, { ...takes, placeholder: usual ?? "none" });
}
