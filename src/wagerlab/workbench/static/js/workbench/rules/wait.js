// Waiting for a run before betting: a field for its length and, once there is one, a sentence for the rest.

import { typed } from "../../amounts.js";
import { h } from "../../dom.js";
import { AMOUNT, textField } from "../../fields.js";
import { edit, work } from "../work.js";
import { betMenus } from "./bets.js";
import { chipCondition, chipSize } from "./chip.js";
import { choicesOf, menu, say } from "./controls.js";

const RUNS = { misses: "lost", hits: "won" };
const AGAIN = {
  win: "after each win and each new start",
  loss: "after each loss and each new start",
  bet: "after every bet",
  never: "only once",
};
const runOf = (wait) => Object.keys(RUNS).find((run) => wait?.[run] !== undefined);

/** While the field is empty, the rest of the wait is on the shelf, and comes back with a number. */
export function waitField() {
  const { draft } = work;
  const wait = runOf(draft.wait) ? draft.wait : work.shelf?.wait;
  const [run, spins] = [runOf(wait) ?? "misses", draft.wait?.spins];
  const change = (text) => {
    if (text.trim()) return (draft.wait = { ...wait, [run]: typed(text), spins });
    work.shelf = { ...work.shelf, wait };
    draft.wait = spins ? { spins } : undefined;
  };
  return textField("wait", `Wait for ${run}`, draft.wait?.[run], (text) => edit(() => change(text)), { ...AMOUNT, placeholder: "no wait" });
}

/** Return the menus of the bets that are watched. Their sizes matter only where there are several. */
function watched(wait) {
  const chips = wait.on ?? [];
  const unitsOn = (name, at) => (chips.find(([bet]) => bet === name) ?? chips[at])?.[1] ?? 1;
  const set = (names) => (wait.on = names.length ? names.map((name, at) => [name, unitsOn(name, at)]) : undefined);
  const size = (chip, at) => {
    const put = (units) => (chip[1] = units);
    return [say(at ? "and" : "with"), chipSize(chip[1], put, `Units watched on ${chip[0]}`), say("units"), chip[1]?.if && chipCondition(chip[1], put)];
  };
  const bets = betMenus(chips.map(([name]) => name), set, { between: "and", mayBeEmpty: true, none: "the opening chips" });
  return [bets, (chips.length > 1 || typeof chips[0]?.[1] === "object") && chips.map(size)];
}

export function waitSentence() {
  const { wait, progression } = work.draft;
  const run = runOf(wait);
  if (!run) return null;
  const count = (other) => other !== run && Object.assign(wait, { [run]: undefined, [other]: wait[run] });
  const usual = progression?.name ? "after each win (each loss, if wins raise the stake)" : "whenever the system starts again";
  const again = { "": usual, ...AGAIN };
  const parts = [
    say("Wait until"),
    watched(wait),
    say("would have"),
    menu("What is waited for", RUNS[run], run, { "": choicesOf(RUNS, count) }),
    say(`${wait[run]} in a row, and do so`),
    menu("When to wait again", again[wait.again ?? ""], wait.again ?? "", { "": choicesOf(again, (word) => (wait.again = word || undefined)) }),
  ];
  return h("div", { id: "waiting", class: "sentence", "data-field": "wait.on" }, parts.flat(9));
}
