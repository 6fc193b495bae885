// The system in hand, and who is told when it changes. kept.js says what a system holds.

import { builtInNamed, catalog, gameOf } from "../catalog.js";
import { notify } from "../notices.js";
import { loadForTab, newId, saveForTab } from "../saved.js";
import { takeTyped } from "../typing.js";
import { isLatest, remember } from "./history.js";
import { contentOf, forget, inherited, keep, keptSystem, keptSystems, markedApart, newSystem, sameContent } from "./kept.js";

export const EXAMPLE = {
  draft: { bets: [["red", 1]], progression: { name: "martingale" } },
  options: { bankroll: "1000", unit: "10", goal: "1200", rounds: "200", table_max: "500" },
};
export const RESULTS = { win: "On a win", loss: "On a loss", push: "On a push" };
const OF_A_WHEEL = ["wheel", "zero_rule", "inside_min", "inside_max", "outside_min", "outside_max"];
const listeners = [];
let lastSeen = null; // the content that was in storage when this tab last read or wrote it
let typing = null; // the step that undoes the run of keys in the file's text
let isSupposing = false;

export const work = {};
export const onChange = (listener) => listeners.push(listener);
export const currentStage = () => (work.builtIn ? undefined : work.draft.stages?.[work.stage]);
export const usesOn = ({ builtIn, draft }) => (builtIn ? builtInNamed(builtIn)?.uses_on : !draft.stages && !draft.bets);

export const firstBet = () => (gameOf(work).any_multiple ? "2x" : (gameOf(work).bets?.[0] ?? catalog.defaults.on));

/** Tell whether a system has a control for an option. Those of other games are kept, for coming back to them. */
export function hasOption(name, system = work) {
  if (name.includes(".")) return gameOf(system).rules.some(({ field }) => field === name);
  if (name === "on") return !!usesOn(system);
  return name === "shooters" ? !!gameOf(system).has_point : !system.game || !OF_A_WHEEL.includes(name);
}

/** Return the bets on the felt, each a name and its units. */
export function shownBets() {
  if (work.builtIn) return builtInNamed(work.builtIn)?.bets ?? [];
  return (currentStage() ?? work.draft).bets ?? [[work.options.on || firstBet(), 1]];
}

/** Make some bets, or else those on the felt, the system's own, and return them. */
export const ownBets = (bets = shownBets()) => ((currentStage() ?? work.draft).bets = bets);

/** Return the draft without any move that was added but not filled in. */
function finished(draft) {
  const copy = structuredClone(draft);
  for (const stage of copy.stages ?? []) {
    for (const result of Object.keys(RESULTS).filter((name) => stage[name]?.at(-1)?.unfinished)) {
      stage[result].pop();
      if (JSON.stringify(stage[result]) === "[{}]") delete stage[result];
    }
  }
  return copy;
}

/** Return a system and its options as the service takes them. A field that is hidden is not sent. */
export const question = (system = work) => ({
  system: system.builtIn ?? finished(system.draft),
  options: Object.fromEntries(Object.entries(system.options).filter(([name]) => hasOption(name, system))),
  game: system.game ?? undefined,
});

/** Save the work. If another tab has changed this system meanwhile, both versions are kept. */
export function store() {
  const stored = keptSystem(work.id);
  if (stored && !sameContent(stored, lastSeen)) {
    if (sameContent(work, lastSeen)) return;
    work.id = newId();
    markedApart(work);
    notify("copied", "Another tab has changed this system, so this tab goes on with a copy. Both are under “Systems”.");
  }
  keep(work);
  saveForTab("in-hand", work.id);
  lastSeen = contentOf(work);
}

export function announce() {
  store();
  listeners.forEach((listener) => listener());
}

/** Change the work, and return the step that undoes the change. */
function apply(change) {
  const before = { ...contentOf(work), stage: work.stage };
  change();
  Object.assign(work, { borrowed: false, changed: Date.now() });
  announce();
  return () => apply(() => Object.assign(work, before));
}

/** Change the work, as one step for Undo. */
export function edit(change) {
  takeTyped();
  if (isSupposing) change();
  else remember(apply(change));
}

/** Return the question that the work would be after an action's edits, and leave it as it is. */
export function supposing(action) {
  const before = contentOf(work);
  isSupposing = true;
  try {
    action();
    return structuredClone(question());
  } finally {
    isSupposing = false;
    Object.assign(work, before);
    announce(); // the controls still hold the parts that were changed
  }
}

/** Keep a key that was typed in the file's text. All that is typed until its box is left is one undo. */
export function type(change) {
  const step = apply(change);
  if (!typing || !isLatest(typing)) remember((typing = step));
}

addEventListener("focusout", () => (typing = null));

/** Put a system in hand, and return the step that goes back to the one before. */
export function take(system) {
  takeTyped();
  const before = structuredClone(work);
  if (keptSystem(work.id)?.borrowed) forget(work.id);
  for (const part of Object.keys(work)) delete work[part];
  Object.assign(work, structuredClone(system));
  lastSeen = contentOf(work);
  announce();
  return () => take(before);
}

export const switchTo = (system) => system.id !== work.id && remember(take(system));

/** Go on with some content as a system of its own, so that the one in hand stays as it is. */
export const startFrom = (content, borrowed) => switchTo(keptSystems().find((system) => sameContent(system, content)) ?? markedApart(newSystem(content, borrowed)));

/** Take up the system that this tab had before a reload, or else the last that any tab had. */
export const resume = () => take(inherited() ?? keptSystem(loadForTab("in-hand")) ?? keptSystems()[0] ?? newSystem(EXAMPLE, true));
