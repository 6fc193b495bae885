// One pick as a sentence: how many of what, chosen how, and for how long.

import { h } from "../../dom.js";
import { phrases } from "../words.js";
import { betMenus, hasWheel, someBet } from "./bets.js";
import { choicesOf, menu, offered, phrase, say } from "./controls.js";
import { quantity } from "./formulas.js";

// The keys that go with only some ways to choose.
const GOES_WITH = { over: ["hot", "cold"], ago: ["latest"], zero: ["latest"], at_least: ["sleeping", "hot", "cold"] };
const OPTIONAL = { ago: () => 2, at_least: () => 3, within: () => [someBet()], outside: () => [someBet()], touching: () => [someBet()], apart: () => true, zero: () => "nothing" };
const OF_A_WHEEL = ["touching", "apart", "zero"];
const fits = (pick, key) => !GOES_WITH[key] || GOES_WITH[key].includes(pick.by);
const has = (pick, key) => pick[key] !== undefined && pick[key] !== false;
const isTable = (pick) => Array.isArray(pick.from[0]);
const phraseOf = (pick, key) => phrases().limits[key === "at_least" ? (pick.by === "sleeping" ? "slept" : "hits") : key];

function chooseBy(pick, order) {
  pick.by = order || undefined;
  for (const key of Object.keys(GOES_WITH)) if (!fits(pick, key)) delete pick[key];
  if (fits(pick, "over")) pick.over ??= 37;
}

function table(pick, ownPicks) {
  const line = (row, at) => {
    const watched = betMenus(row[0], (names) => (names.length ? (row[0] = names) : pick.from.splice(at, 1)), { ownPicks, mayBeEmpty: pick.from.length > 1, watched: true });
    return h("span", { class: "line" }, say("watch"), watched, say("to bet on"), betMenus(row[1], (names) => (row[1] = names), { ownPicks, between: "and", mayBeEmpty: true }));
  };
  return [say("these:"), pick.from.map(line)];
}

function limit(pick, key, ownPicks) {
  const remove = () => delete pick[key];
  const lead = (words) => (key in OPTIONAL ? menu("Limit", words, null, { "": [["−", "Remove this limit", remove]] }) : say(words));
  return phrase(phraseOf(pick, key), lead, {
    q: () => quantity(pick[key], (tree) => (pick[key] = tree), { label: offered(phraseOf(pick, key)) }),
    bets: () => betMenus(pick[key], (names) => (names.length ? (pick[key] = names) : remove()), { ownPicks, mayBeEmpty: true }),
  });
}

/** `ownPicks` are those above it, which it may name, and `uses` has further choices for its + menu. */
export function pickSentence(pick, ownPicks, uses) {
  const { orders, holds, kinds } = phrases();
  const held = [pick.hold === "grow" && "grow", pick.drop && "drop"].filter(Boolean).join(" ") || (pick.hold ? "hold" : "");
  const hold = (key) => Object.assign(pick, { hold: key.includes("grow") ? "grow" : !!key || undefined, drop: key.includes("drop") ? "winners" : undefined });
  const take = (tree) => (pick.take = tree);
  const watching = () => [[someBet(isTable(pick) ? pick.from.flatMap(([watched]) => watched) : [], true)], [someBet()]];
  const further = {
    "": uses,
    "Narrow it down": Object.entries(OPTIONAL).filter(([key]) => !has(pick, key) && fits(pick, key) && (hasWheel() || !OF_A_WHEEL.includes(key))).map(([key, usual]) => [key, offered(phraseOf(pick, key)), () => (pick[key] = usual())]),
    "What it bets on": isTable(pick)
      ? [["line", "Add a line", () => pick.from.push(watching())], ["list", "Bet on what is watched", () => (pick.from = pick.from.flatMap(([watched]) => watched))]]
      : [["table", "Watch one thing to bet on another", () => (pick.from = [watching()])]],
  };
  return [
    say("is"),
    pick.take === "all"
      ? menu("How many: what it is", "all", null, { "": [["number", "a number", () => take(1)]] })
      : quantity(pick.take ?? 1, take, { label: "How many", more: { "Every one": [["all", "all", () => take("all")]] } }),
    say("of"),
    isTable(pick) ? table(pick, ownPicks) : betMenus(pick.from, (names) => (pick.from = names), { ownPicks, between: "and", kinds: hasWheel() ? kinds : {} }),
    menu("Chosen by", orders[pick.by ?? ""], pick.by ?? "", { "": choicesOf(orders, (order) => chooseBy(pick, order)) }),
    ["over", ...Object.keys(OPTIONAL)].filter((key) => has(pick, key)).map((key) => limit(pick, key, ownPicks)),
    menu("For how long", holds[held], held, { "": choicesOf(holds, hold) }),
    menu("Add to this pick", "+", null, further),
  ].flat(9);
}
