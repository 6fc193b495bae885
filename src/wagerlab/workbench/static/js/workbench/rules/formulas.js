// Quantities and conditions as menus. Each function takes a tree, as the service's trees.py describes it, and
// `set`, which is given the tree to put in its place.

import { catalog, gameOf } from "../../catalog.js";
import { h } from "../../dom.js";
import { phrases, spoken } from "../words.js";
import { shownBets, work } from "../work.js";
import { betMenus, someBet } from "./bets.js";
import { bracketed, choicesOf, menu, numberBox, phrase, say } from "./controls.js";
import { amountOf, isMoney, opOf, treeOf, unit } from "./money.js";
import { counters, countersForEach, isOwn, keyOf, picks } from "./names.js";

const ABOUT_BETS = ["gap", "run", "count", "size"];
const OF_OWN_BETS = ["won", "lost"];
const AMONG_BETS = ["hit", "miss", ...OF_OWN_BETS, "size"];
const WRAPPERS = { min: [1], max: [1], floor: [], ceil: [], at: [1, 2, 4] }; // each with what it takes at first, after a quantity
const JOINS = { and: "and", or: "or" };
const partOf = (tree, at, set) => [tree[at], (part) => set(tree.with(at, part))];
const only = (table, wanted) => Object.fromEntries(Object.entries(table).filter(([key]) => wanted(key)));

/** Tell whether a word is of use in the game. With one bet, those that tell bets apart are not. */
const suits = (key) => (catalog.of_craps.includes(key) ? gameOf(work).has_point : gameOf(work).bets?.length !== 1 || !AMONG_BETS.includes(key));
const ofCraps = (table) => only(table, (key) => catalog.of_craps.includes(key));
const ofAnyGame = (table) => only(table, (key) => !catalog.of_craps.includes(key) && suits(key));

/** Return a condition to begin with. */
export const someCondition = () => [gameOf(work).has_point ? "point on" : "win"];

/** Return the quantities that have a name. The step is one only where the stakes are a list. */
export const namedQuantities = () => only(phrases().quantities, (key) => (key === "step" ? Array.isArray(work.draft.progression) : !isOwn(key) && suits(key)));

/** Return the choices of a quantity to stand in place of `tree`. Of the counters for each position, those in `bare` need no bet. */
function measures(tree, set, ownCounters, bare) {
  const bets = ABOUT_BETS.includes(opOf(tree)) ? tree.slice(opOf(tree) === "count" ? 2 : 1) : null;
  const { functions } = phrases();
  const ofCounter = (name) => {
    const isForEach = countersForEach().includes(name);
    const read = (op, ...more) => [`${op} ${keyOf(name)}`, functions[op].replace("{name}", name).replace("{bets}", "…"), () => set([op, name, ...more])];
    return [(!isForEach || bare.includes(name)) && [`counter ${keyOf(name)}`, name, () => set(["counter", name])], isForEach && read("of", picks()[0] ?? someBet()), isForEach && read("sum")];
  };
  const ofBets = (op) => set([op, ...(op === "count" ? [10] : []), ...(bets ?? [(op === "size" && picks()[0]) || someBet([], true)])]);
  return {
    "Your counters": ownCounters.flatMap(ofCounter),
    "At the craps table": choicesOf(ofCraps(namedQuantities()), (key) => set([key])),
    "Money, and play so far": choicesOf(ofAnyGame(namedQuantities()), (key) => set([key])),
    "Past results": choicesOf(only(functions, (op) => ABOUT_BETS.includes(op) && suits(op)), ofBets),
  };
}

/** Return the choices that put a quantity inside a function, or change the function that it is. */
function wraps(tree, set, mark = "") {
  const isWrapper = opOf(tree) in WRAPPERS;
  const others = (op) => (["min", "max"].includes(op) && ["min", "max"].includes(tree[0]) ? tree.slice(2) : WRAPPERS[op]);
  const wrap = (op) => set([op, isWrapper ? tree[1] : tree, ...others(op)]);
  return choicesOf(only(phrases().functions, (op) => op in WRAPPERS), wrap).map(([key, words, change]) => [key + mark, words + mark, change]);
}

/**
 * `more` has further groups for the first menu, and only `ownCounters` are offered. With `money` it stands for an
 * amount of money. `whole` is the sum that it is a part of, with its `set`.
 */
export function quantity(tree, set, options = {}) {
  const { label = "Amount", more = {}, ownCounters = counters(), bare = [], nested = false, money = false, whole } = options;
  const { arithmetic, functions, quantities } = phrases();
  const amount = money ? amountOf(tree) : undefined;
  const op = amount === undefined ? opOf(tree) : "number";
  if (money && amount === undefined && !isMoney(tree)) return [...quantity(tree, set, { ...options, money: false, nested: nested || unit() !== 1 }), unit() !== 1 && say("units")];
  const part = (at, own) => quantity(...partOf(tree, at, set), { label, ownCounters, bare, nested: true, money: money && (!"*/".includes(op) || isMoney(tree[at])), ...own });
  if (op in arithmetic) {
    const sum = whole ?? [tree, set];
    const signs = [...choicesOf(arithmetic, (other) => set(tree.with(0, other))), ["remove", "Remove what follows", () => set(tree[1])]];
    const parts = [part(1, { more, whole: sum }), menu("Arithmetic", arithmetic[op], op, { "": signs, "With all of this": wraps(...sum) }), part(2, { whole: sum })].flat();
    return nested ? bracketed(parts) : parts;
  }
  const groups = {
    "": [
      ["number", "a number", () => set(1)],
      op in WRAPPERS && ["−", "Only what is inside", () => set(tree[1])],
      op === "at" && ["longer", "Add an entry", () => set([...tree, tree.at(-1)])],
      op === "at" && tree.length > 3 && ["shorter", "Remove the last entry", () => set(tree.slice(0, -1))],
    ],
    ...measures(tree, set, ownCounters, bare),
    "Work it out": [
      ...Object.entries(arithmetic).map(([sign, words]) => [sign, `this ${words} …`, () => set([sign, tree, "*/".includes(sign) ? 2 : 1])]),
      ...(whole && !(op in WRAPPERS) ? [...wraps(...whole), ...wraps(tree, set, " (this part only)")] : wraps(tree, set)),
    ],
    ...more,
  };
  const lead = (words) => menu(`${label}: what it is`, words, ["counter", "of", "sum"].includes(op) ? `${op} ${keyOf(tree[1])}` : op, groups);
  if (op === "number") return [h("span", { class: "amount" }, money ? numberBox(label, amount, (typed) => set(treeOf(typed))) : numberBox(label, tree, set), lead(""))];
  if (!(op in functions)) return [lead(op === "counter" ? tree[1] : quantities[op]), isMoney(tree) && !money && unit() !== 1 && say("in units")];
  const first = ["count", "of"].includes(op) ? 2 : 1;
  const several = (from, between) => bracketed(tree.slice(from).map((_, at) => [at > 0 && say(between), part(at + from)]));
  return phrase(functions[op], lead, {
    name: () => say(tree[1]),
    bets: () => betMenus(tree.slice(first), (bets) => set([...tree.slice(0, first), ...bets]), { watched: op !== "of" }),
    q: () => (["min", "max"].includes(op) ? several(1, "and") : part(1)),
    list: () => several(2, "then"),
  });
}

/** A condition of `undefined` always holds. `remove`, where there is one, takes this part out of a longer one. */
export function condition(tree, set, { within, remove = () => set(undefined), bare = [], ofChip = false } = {}) {
  const { results, landings, comparisons } = phrases();
  const always = ofChip ? "always" : spoken("any spin ends");
  const op = opOf(tree) === "not" && opOf(tree[1]) === "came" ? "missed" : tree && opOf(tree);
  if (op in JOINS) return joined(tree, set, within, { bare, ofChip });
  const bets = op === "missed" ? tree[1].slice(1) : op in landings ? tree.slice(1) : null;
  const isWatched = (key) => !OF_OWN_BETS.includes(key);
  const betsFor = (key) => (bets && isWatched(key) === isWatched(op) ? bets : [(!isWatched(key) && shownBets()[0]?.[0]) || someBet([], isWatched(key))]);
  const landing = (key, names) => set(key === "missed" ? ["not", ["came", ...names]] : [key, ...names]);
  const events = {
    "The point and the shooter": gameOf(work).has_point && choicesOf(only(ofCraps(results), (key) => !isOwn(key)), (key) => set([key])),
    [spoken("The spin")]: [...choicesOf(ofAnyGame(results), (key) => set([key])), ...choicesOf(only(landings, (key) => suits(key) && (key !== "unhit" || ofChip)), (key) => landing(key, betsFor(key)))],
  };
  const changes = tree && [
    ...Object.keys(JOINS).map((word) => [word, `this ${word} …`, () => set([word, tree, someCondition()])]),
    op === "not" ? ["opposite", "Only what follows", () => set(tree[1])] : ["opposite", "The opposite of this", () => set(op === "missed" ? tree[1] : ["not", tree])],
    ["remove", within ? "Remove this condition" : always, remove],
  ];
  if (op in comparisons) {
    const sign = menu("Comparison", comparisons[op], op, { "": choicesOf(comparisons, (other) => set(tree.with(0, other))), "This condition": changes });
    const money = tree.slice(1).some(isMoney);
    const shown = money ? amountOf(tree[2]) : opOf(tree[2]) === "number" ? tree[2] : undefined;
    // The number on view stays as it is when what it is compared with starts or stops being money.
    const setLeft = (left) => set([op, left, shown === undefined || isMoney(left) === money ? tree[2] : money ? shown : treeOf(shown)]);
    return [quantity(tree[1], setLeft, { label: "Condition", more: { ...events, "This condition": changes }, money, bare }), sign, quantity(...partOf(tree, 2, set), { money, bare }), opOf(tree[1]) === "stake" && shown !== undefined && say(phrases().stakes.times)].flat();
  }
  const groups = { ...events, ...measures(0, (measure) => set([">=", measure, 1]), counters(), bare), "This condition": changes };
  const lead = (words) => menu("Condition", words, op, groups);
  if (op === "not") return [lead("it is not so that"), ...condition(...partOf(tree, 1, set), { within: op, remove, bare, ofChip })];
  if (op in landings) return phrase(landings[op], lead, { bets: () => betMenus(bets, (names) => landing(op, names), { watched: isWatched(op), missed: op === "missed" }) });
  return [lead(tree ? (results[op] ?? String(tree)) : always)];
}

function joined(tree, set, within, options) {
  const [op, ...parts] = tree;
  const put = (at, ...others) => {
    const all = parts.toSpliced(at, 1, ...others.flatMap((part) => (opOf(part) === op ? part.slice(1) : [part])));
    set(all.length > 1 ? [op, ...all] : all[0]);
  };
  const word = () => menu("And or or", op, op, { "": choicesOf(JOINS, (other) => set(tree.with(0, other))) });
  const all = parts.flatMap((part, at) => [at > 0 && word(), ...condition(part, (other) => put(at, other), { ...options, within: op, remove: () => put(at) })]);
  return within ? bracketed(all) : all;
}
