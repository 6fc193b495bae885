// The parts of a sentence that can be changed: a menu that looks like a word, and a box for a number.

import { typed } from "../../amounts.js";
import { fill, h } from "../../dom.js";
import { edit } from "../work.js";

/** Return a phrase of the service's as a menu offers it, with … for each part that is to be filled in. */
export const offered = (phrase) => phrase.replaceAll(/\{\w+\}/g, "…");

/** Return a choice for each phrase of a table. Choosing one calls `choose` with its key. */
export const choicesOf = (phrases, choose) => Object.entries(phrases).map(([key, phrase]) => [key, offered(phrase), () => choose(key)]);

const listsOf = (groups) => Object.entries(groups).map(([title, choices]) => [title, (choices || []).filter(Boolean)]).filter(([, choices]) => choices.length);

/**
 * Return a menu that shows some words. `groups` has lists of choices by their titles, and a choice is
 * [key, words, what it changes]. Choosing one is one edit. `current` is the key of the one in force, if any.
 * A long menu gives a function that returns its groups, and is filled only when it is about to be used.
 */
export function menu(label, words, current, groups) {
  const isLong = typeof groups === "function";
  const lists = () => listsOf(isLong ? groups() : groups);
  const choiceOf = (among, wanted) => among.flatMap(([, choices]) => choices).find(([key]) => key === wanted);
  const options = (among) => {
    const chosen = choiceOf(among, current);
    const option = (choice) => h("option", { value: choice[0], selected: choice === chosen }, choice[1]);
    const group = ([title, choices]) => (title ? h("optgroup", { label: title }, choices.map(option)) : choices.map(option));
    return [!chosen && h("option", { value: "?", selected: true, disabled: true }, words || label), among.map(group)];
  };
  const onchange = ({ target }) => edit(choiceOf(lists(), target.value)[2]);
  const complete = ({ currentTarget }) => currentTarget.length < 2 && fill(currentTarget, options(lists()));
  const whenUsed = isLong && { onfocus: complete, onpointerdown: complete, onkeydown: complete };
  const select = h("select", { "aria-label": label, onchange, ...whenUsed }, options(isLong ? [] : lists()));
  return h("span", words === "+" ? { class: "word more", "data-key": "more" } : { class: "word" }, h("span", { "aria-hidden": "true" }, words), select);
}

/** Return a phrase with its parts filled in. `lead` is given the opening words, to make a menu of them. */
export function phrase(text, lead, parts) {
  const [opening, ...rest] = text.split(/\s*\{(\w+)\}\s*/);
  return [lead(opening), rest.map((piece, at) => (at % 2 ? piece && say(piece) : parts[piece]()))].flat(9);
}

export const say = (words) => h("span", { class: "plain" }, words);
export const bracketed = (parts) => [h("span", { class: "bracket" }, [parts].flat(9))];

const widthFor = (text) => `width:${Math.max(2, text.length) + 2.4}ch`;
const grow = ({ target }) => (target.style = widthFor(target.value));

export const box = (label, text, onchange, more = {}) =>
  h("input", { "aria-label": label, value: text, style: widthFor(text), autocomplete: "off", oninput: grow, onchange, ...more });

export const numberBox = (label, value, set) =>
  h("span", { class: "number" }, box(label, String(value ?? ""), ({ target }) => edit(() => set(typed(target.value) ?? "")), { "data-amount": "amount", maxlength: 300 }));
