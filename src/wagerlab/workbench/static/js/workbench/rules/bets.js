// Menus of the bets and picks that a rule or a pick may name.

import { catalog, gameOf } from "../../catalog.js";
import { inWords } from "../../options.js";
import { work } from "../work.js";
import { menu, say } from "./controls.js";
import { keyOf, picks } from "./names.js";

const FIRST = ["even money", "dozen", "column", "straight"];
let layout = { bets: [], call_bets: [] };

/** Take the bets to offer from the service's account of the wheel or the game. Return whether they are new. */
export function offerBetsOf(game) {
  const isNew = game !== layout && JSON.stringify(game) !== JSON.stringify(layout);
  layout = game;
  return isNew;
}

/** Return the results that a rule can name besides the bets. Those of multiples change with the bets, and so have no lasting names. */
const results = () => layout.totals ?? (gameOf(work).any_multiple ? [] : (layout.results ?? []).map(({ result }) => result).filter((name) => !everyBet().includes(name)));

/**
 * Return the game's bets by kind, with the commonest kinds first. Results can only be `watched`, and a come bet cannot.
 * Only a bet that one roll decides can be `missed`.
 */
function betsByKind(watched, missed) {
  const rank = ({ kind }) => (FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length);
  const groups = watched ? { [layout.totals ? "Totals of the dice" : "Results"]: results() } : {};
  const fits = ({ name, kind, real_only }) => !watched || !layout.totals || !(real_only || layout.totals.includes(name) || (missed && kind !== "one roll"));
  for (const { kind, name } of layout.bets.filter(fits).sort((a, b) => rank(a) - rank(b))) (groups[inWords(kind ?? "bets")] ??= []).push(name);
  return hasWheel() ? { ...groups, "Call bets": layout.call_bets.map(({ name }) => name), "By the last spin": catalog.following } : groups;
}

export const hasWheel = () => !layout.results;
export const aroundPicks = (names) => (hasWheel() ? names.flatMap((name) => [1, 2].map((each) => `neighbours ${name} ${each}`)) : []);
export const everyBet = () => layout.bets.map(({ name }) => name);

/** Return the bets that a new pick chooses among, or that a counter has a value for. */
export const usualBets = () => everyBet().filter((name) => !layout.totals || name.startsWith("place"));

/** Return a bet to begin with, other than those in a list. */
export const someBet = (taken = [], watched = false) =>
  [...(hasWheel() ? ["red", "black"] : watched && layout.totals ? ["7", ...layout.totals] : watched && layout.bets.length === 1 ? results() : []), ...usualBets()].find((name) => !taken.includes(name)) ?? taken[0];

/**
 * Return a menu for each of a list's bets, with the word `between` them. `set` is given a changed list.
 * Only `ownPicks` are offered as picks, and `kinds` has the words for any kinds of position to offer too.
 * `none` is what an empty list reads as, and `watched` says that only results are read, with no chip placed.
 */
export function betMenus(names, set, { between = "or", ownPicks = picks(), kinds = {}, mayBeEmpty = false, none = "nothing", watched = false, missed = false } = {}) {
  const offered = () => ({ "Kinds of position": Object.keys(kinds), "Your picks": [...ownPicks, ...aroundPicks(ownPicks)], ...betsByKind(watched, missed) });
  const wordsFor = (name) => (Object.hasOwn(kinds, name) ? kinds[name] : name);
  const groups = (listWith) => {
    const choice = (other) => [keyOf(other), wordsFor(other), () => set(listWith(other))];
    return Object.fromEntries(Object.entries(offered()).map(([title, list]) => [title, list.map(choice)]));
  };
  const one = (name, at) => {
    const more = [
      ["+", `… ${between} another`, () => set(names.toSpliced(at + 1, 0, someBet(names, watched)))],
      (mayBeEmpty || names.length > 1) && ["−", "Remove this", () => set(names.toSpliced(at, 1))],
    ];
    return [at > 0 && say(between), menu("Bet", wordsFor(name), keyOf(name), () => ({ "": more, ...groups((other) => names.with(at, other)) }))];
  };
  return names.length ? names.flatMap(one) : [menu("Bet", none, null, () => groups((other) => [other]))];
}
