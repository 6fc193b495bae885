// Choosing the kind of system, and the settings of its progression.

import { byId, fill, h } from "../dom.js";
import { selectField, textField, typed } from "../fields.js";
import { inWords, optionField } from "../options.js";
import { edit, type, work } from "./work.js";

const LIST = "own-stakes";
const STAGES = "own-stages";
const RULES = {
  [LIST]: "Each stake multiplies the chips on the felt.",
  [STAGES]: "Each stage has its own chips, and its own moves after a win or a loss.",
};

/** Return a typed list. Beside other separators a comma between digits, as in `1,5 2,5`, is left for the server to refuse. */
function numbers(text) {
  const parts = text.split(/,*[\s;][\s;,]*|(?<=\d)[-–]/).filter((part) => /[^-–]/.test(part));
  return (parts.length === 1 ? parts[0].split(",") : parts.map((part) => part.replace(/,$/, ""))).filter(Boolean).map(typed);
}

function kind() {
  const { stages, progression } = work.draft;
  if (work.builtIn) return work.builtIn;
  return stages ? STAGES : Array.isArray(progression) ? LIST : (progression?.name ?? "flat");
}

function choose(catalog, name) {
  const ownsBets = catalog.systems.some((system) => system.name === name && !system.progression);
  const { draft } = work;
  work.builtIn = ownsBets ? name : null;
  if (ownsBets || kind() === name) return;
  const bets = draft.stages?.[work.stage].bets ?? draft.bets ?? [[work.options.on || catalog.defaults.on, 1]];
  for (const key of ["bets", "stages", "progression", "advance", "back", "at_end"]) delete draft[key];
  work.stage = 0;
  if (name === STAGES) draft.stages = [{ name: "open", bets }];
  else Object.assign(draft, { bets, progression: name === LIST ? [1, 2, 4] : { name } });
}

function parameterField({ name, default: usual, meaning }) {
  const { progression } = work.draft;
  const [key, label, value] = [`progression.${name}`, inWords(name), progression[name]];
  const read = (text) => (Array.isArray(usual) && text.trim() ? numbers(text) : /^0?\.\d+$/.test(text) ? Number(text) : typed(text));
  const field =
    typeof usual === "boolean"
      ? selectField(key, label, String(value ?? usual), (word) => edit(() => (progression[name] = word === "true")), [["true", "Yes"], ["false", "No"]])
      : textField(key, label, value, (text) => type(() => (progression[name] = read(text))), usual);
  field.title = meaning;
  return field;
}

const wordField = (key, label, choices) =>
  selectField(key, label, work.draft[key], (word) => edit(() => (work.draft[key] = word || undefined)), choices);

function listFields() {
  const { draft } = work;
  return [
    textField("progression", "Stakes", draft.progression.join(", "), (text) => type(() => (draft.progression = numbers(text)))),
    wordField("advance", "Move on after", [["loss", "A loss"], ["win", "A win"]]),
    wordField("at_end", "After the last", [["restart", "Start again"], ["stay", "Stay there"], ["leave", "Leave"]]),
  ];
}

function waitField() {
  const { draft } = work;
  const run = draft.wait?.hits ? "hits" : "misses";
  const others = { ...draft.wait };
  const change = (text) => type(() => (draft.wait = text.trim() ? { ...others, [run]: typed(text) } : undefined));
  return textField("wait", `Wait for ${run}`, draft.wait?.[run], change, "no wait");
}

/** Return the keys in force that only the file's text can change. */
function uncontrolled() {
  const { back, advance, wait, progression } = work.draft;
  const keys = { back, advance: Array.isArray(progression) ? undefined : advance, "wait.on": wait?.on, "wait.again": wait?.again };
  return work.builtIn ? [] : Object.keys(keys).filter((key) => keys[key] !== undefined);
}

export function drawSystem(catalog) {
  const chosen = kind();
  const builtIn = catalog.systems.find(({ name }) => name === chosen);
  const group = (progression) => catalog.systems.filter((s) => s.progression === progression).map(({ name, title }) => [name, title]);
  const choices = [
    ["Build your own", [[LIST, "A list of stakes"], [STAGES, "Stages"]]],
    ["A progression on your chips", group(true)],
    ["Built-ins with their own bets", group(false)],
  ];
  const usesOn = work.builtIn ? builtIn?.uses_on : !work.draft.stages && !work.draft.bets;
  const resets = [["", "Never"], ["new high", "At a new high"], ["cycle profit", "Cycle in profit"]];
  const others = uncontrolled();
  fill(
    byId("system"),
    h(
      "div",
      { class: "fields" },
      selectField("kind", "System", chosen, (name) => edit(() => choose(catalog, name)), choices, "double"),
      usesOn && optionField(catalog, "on", work.options, (name, text) => type(() => (work.options[name] = text))),
      chosen === LIST ? listFields() : builtIn?.parameters.map(parameterField),
      !work.builtIn && [waitField(), wordField("reset_on", "Also start again", resets)],
    ),
    h("p", { class: "quiet" }, builtIn?.rule ?? RULES[chosen], others.length > 0 && ` Also in force, from the file's text below: ${others.join(", ")}.`),
  );
}
