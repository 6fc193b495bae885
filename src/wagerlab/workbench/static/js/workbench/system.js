// Choosing the kind of system, and the settings of its progression.

import { typed } from "../amounts.js";
import { appliesTo, builtInNamed, catalog } from "../catalog.js";
import { byId, h, redraw } from "../dom.js";
import { AMOUNT, selectField, textField } from "../fields.js";
import { inWords, optionField } from "../options.js";
import { plain } from "./describe.js";
import { gameField } from "./game.js";
import { restartByRule } from "./rules/rule.js";
import { waitField, waitSentence } from "./rules/wait.js";
import { spoken } from "./words.js";
import { edit, firstBet, usesOn, work } from "./work.js";

const LIST = "own-stakes";
const STAGES = "own-stages";
const RULES = {
  [LIST]: "Each stake multiplies the chips on the felt.",
  [STAGES]: "Each stage has its own chips, and its own moves after a win or a loss.",
};

// The keys of a draft that belong to its kind, and are set aside when another kind is chosen.
const OF_THE_KIND = ["stages", "progression", "advance", "back", "at_end"];

function kindOfDraft() {
  const { stages, progression } = work.draft;
  return stages ? STAGES : Array.isArray(progression) ? LIST : (progression?.name ?? "flat");
}

/** Change the kind of system. What the last one had is put on the shelf, and is there on coming back. */
function choose(name) {
  const { draft } = work;
  work.builtIn = builtInNamed(name)?.progression === false ? name : null;
  if (work.builtIn || kindOfDraft() === name) return;
  const shelf = (work.shelf ??= {});
  const bets = structuredClone(draft.stages ? (shelf.bets ?? draft.stages[work.stage].bets) : (draft.bets ?? [[work.options.on || firstBet(), 1]]));
  shelf[kindOfDraft()] = Object.fromEntries(OF_THE_KIND.filter((key) => key in draft).map((key) => [key, draft[key]]));
  if (!draft.stages) shelf.bets = structuredClone(bets);
  for (const key of ["bets", ...OF_THE_KIND]) delete draft[key];
  work.stage = 0;
  const usual = name === STAGES ? { stages: [{ name: "open", bets }] } : { progression: name === LIST ? [1, 2, 4] : { name } };
  Object.assign(draft, name !== STAGES && { bets }, shelf[name] ?? usual);
  delete shelf[name];
}

/** A list is kept as it was typed, as its only item, for the service to read. */
const typedList = (text) => (text.trim() ? [text] : []);

function parameterField({ name, default: usual, meaning }) {
  const { progression } = work.draft;
  const [key, label, value] = [`progression.${name}`, inWords(name), progression[name]];
  const isList = Array.isArray(usual);
  const change = (text) => edit(() => (progression[name] = isList && text.trim() ? typedList(text) : typed(text)));
  const field =
    typeof usual === "boolean"
      ? selectField(key, label, String(value ?? usual), (word) => edit(() => (progression[name] = word === "true")), [["true", "Yes"], ["false", "No"]])
      : textField(key, label, value, change, { ...(isList ? { amount: "line" } : AMOUNT), placeholder: usual });
  field.title = meaning;
  return field;
}

const wordField = (key, label, choices) =>
  selectField(key, label, work.draft[key], (word) => edit(() => (work.draft[key] = word || undefined)), choices);

function listFields() {
  const { draft } = work;
  return [
    textField("progression", "Stakes", draft.progression.join(", "), (text) => edit(() => (draft.progression = typedList(text))), { amount: "stakes" }),
    wordField("advance", "Move on after", [["loss", "A loss"], ["win", "A win"]]),
    textField("back", "Otherwise go back", draft.back === "all" ? "" : draft.back, (text) => edit(() => (draft.back = typed(text))), { ...AMOUNT, placeholder: "to the first" }),
    wordField("at_end", "After the last", [["restart", "Back to the first"], ["stay", "Stay there"], ["leave", "Leave"]]),
  ];
}

/** Return, as text, the settings in force that only the file's text can change. */
function uncontrolled() {
  const { advance, progression, stages } = work.draft;
  const keys = { progression: stages && !Array.isArray(progression) ? progression : undefined, advance: Array.isArray(progression) ? undefined : advance };
  return work.builtIn ? [] : Object.entries(keys).filter(([, value]) => value !== undefined).map(([key, value]) => `${key} = ${plain(value)}`);
}

function explained(kind, builtIn) {
  const usual = builtIn?.rule ?? RULES[kind];
  if (work.builtIn || ![work.draft, ...(work.draft.stages ?? [])].some(({ rules }) => rules?.length)) return usual;
  return kind === "flat" ? "The stake changes only as the rules under the felt say." : `${usual} The rules under the felt come first.`;
}

export function drawSystem() {
  const chosen = work.builtIn ?? kindOfDraft();
  const builtIn = builtInNamed(chosen);
  const group = (progression) => catalog.systems.filter((s) => s.progression === progression && (appliesTo(work)(s) || s.name === chosen)).map(({ name, title }) => [name, title]);
  const choices = [
    ["Build your own", [[LIST, "A list of stakes"], [STAGES, "Stages"]]],
    ["A progression on your chips", group(true)],
    ["Built-ins with their own bets", group(false)],
  ];
  const resets = [["", "Never"], ["new high", "At a new high"], ["cycle profit", "Cycle in profit"]];
  const startAgain = (word) => edit(() => [(work.draft.reset_on = word || undefined), restartByRule()]);
  const skipsCounters = !work.builtIn && work.draft.reset_on && Object.keys(work.draft.counters ?? {}).length > 0;
  const others = uncontrolled();
  redraw(
    byId("system"),
    h(
      "div",
      { class: "fields" },
      gameField(),
      selectField("kind", "System", chosen, (name) => edit(() => choose(name)), choices),
      usesOn(work) && optionField("on", work.options, (name, text) => edit(() => (work.options[name] = text)), firstBet()),
      chosen === LIST || (chosen === STAGES && Array.isArray(work.draft.progression)) ? listFields() : builtIn?.parameters.map(parameterField),
      !work.builtIn && [waitField(), selectField("reset_on", "Also start again", work.draft.reset_on, startAgain, resets)],
    ),
    !work.builtIn && waitSentence(),
    skipsCounters && h("p", { class: "use marked" }, "“Also start again” leaves this file's counters as they are.", h("button", { onclick: () => edit(restartByRule) }, "Put them back too")),
    h("p", { class: "quiet" }, spoken(explained(chosen, builtIn) ?? ""), others.length > 0 && ` Also in force, from the file's text below: ${others.join("; ")}.`),
    !work.builtIn && work.draft.description && h("p", { class: "quiet" }, `The file says: ${work.draft.description}`),
  );
}
