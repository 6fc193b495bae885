// A system in a line of words, so that two pins or two kept systems can be told apart.

import { builtInNamed } from "../catalog.js";
import { inWords } from "../options.js";
import { unitsOf } from "./rules/chip.js";
import { RESULTS, question } from "./work.js";

const listed = (bets) => bets.map(([name, units]) => `${typeof unitsOf(units) === "object" ? "a varying chip" : unitsOf(units)} on ${name}`).join(", ") || "no chips";
export const plain = (value) => (typeof value === "object" ? JSON.stringify(value).replaceAll('"', "").replaceAll(/[,:]/g, "$& ") : value);
const settings = (table) => Object.entries(table).filter(([, value]) => value !== undefined).map(([key, value]) => `${inWords(key)}: ${plain(value)}`);

/** Return what a move does, and what it makes of the stake. */
export function describeMove({ go, leave, reset, multiply, add, max, min, after }) {
  const stake = [reset ? "back to 1" : "carried on", multiply && `times ${multiply}`, add && `plus ${add}`, max && `at most ${max}`, min && `at least ${min}`];
  const what = leave || go === "leave" ? "leave the table" : `${go ? `go to “${go}”` : "stay"}, with the stake ${stake.filter(Boolean).join(", ")}`;
  return after && after !== 1 ? `after ${after} in a row, ${what}` : what;
}

function describeStage({ name, bets, paper, win, loss, push, rules, ...others }) {
  const moves = Object.entries({ win, loss, push }).filter(([, list]) => list?.length);
  const chips = `“${name}”${paper ? ", only watched" : ""}: ${listed(bets)}`;
  return [chips, ...moves.map(([result, list]) => `${RESULTS[result]}: ${list.map(describeMove).join("; ")}`), ...settings(others)];
}

function describeProgression(progression) {
  if (Array.isArray(progression)) return [`Stakes ${progression.join(", ")}`];
  const { name, ...parameters } = progression;
  return [builtInNamed(name)?.title ?? name, ...settings(parameters)];
}

function describeWait({ misses, hits, spins, on, ...others }) {
  const run = Object.entries({ spins, hits, misses }).filter(([, count]) => count).map(([what, count]) => `${count} ${count === 1 ? what.replace(/e?s$/, "") : what}`).join(" and ");
  return [`Waits for ${[run, on && `of ${listed(on)}`, ...settings(others)].filter(Boolean).join(" ")}`];
}

/** `sentences` are the service's, on the system's rules, counters and picks. */
export function describe(work, sentences = work.rules) {
  const { system, options } = question(work);
  const on = options.on && `On ${options.on}`;
  if (work.builtIn) return [builtInNamed(system)?.rule, on && `${on}.`].filter(Boolean).join(" ");
  const { format, name, description, bets, progression, wait, stages, rules, counters, keep, picks, ...others } = system;
  const parts = [bets ? listed(bets) : on, progression && describeProgression(progression), wait && describeWait(wait), stages?.flatMap(describeStage), settings(others)];
  return [...parts.flat().filter(Boolean).map((part) => `${part}.`), ...(sentences ?? [])].join(" ");
}
