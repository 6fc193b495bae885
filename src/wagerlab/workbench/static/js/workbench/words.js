// The service's phrases, and the page's own, as the game and the system in hand say them.

import { catalog, gameOf } from "../catalog.js";
import { inWords } from "../options.js";
import { work } from "./work.js";

export const CHANGES = ["set", "multiply", "add", "max", "min"];
const tables = new Map();

const round = () => gameOf(work).round;
const calling = (text, word) => text.replaceAll(word, round()).replaceAll(inWords(word), inWords(round()));

/** Return a text that was written for roulette in the words of the game. It must hold no user's name. */
export const spoken = (text) => (work.game ? calling(text, "spin").replaceAll("felt", "table") : text);

/** The same for a label that speaks of rounds, as roulette's own do. */
export const inRounds = (label) => (work.game ? calling(label, "round") : label);

/** Beside a progression, the stake is that progression's unless a rule does more than cap or reset it. */
function stake() {
  const { progression, stages = [] } = work.draft;
  if (!progression || progression.name === "flat" || String(progression) === "1") return "the stake";
  const changes = (rule, action) => Object.entries(rule[action] ?? {}).some(([name, by]) => name.toLowerCase() === "stake" && !(action === "set" && by === 1));
  const isSecond = [work.draft, ...stages].some(({ rules }) => rules?.some((rule) => CHANGES.some((action) => action !== "max" && changes(rule, action))));
  return catalog.words.stakes[isSecond ? "second" : "own"];
}

/** Return the tables of phrases that sentences and menus are made of. */
export function phrases() {
  const [itsStake, mapped] = [stake(), (table, change) => Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]))];
  const landings = catalog.words[gameOf(work).any_multiple ? "reaches" : "landings"];
  const key = round() + itsStake + landings.came;
  if (!tables.has(key)) tables.set(key, mapped({ ...catalog.words, landings }, (table) => mapped(table, (phrase) => spoken(phrase).replace("the stake", itsStake))));
  return tables.get(key);
}
