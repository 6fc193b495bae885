// The work in hand, its history for undo, and who is told when it changes.
// `draft` is the system file; `builtIn` names a system that is used in its place; `opened` is a file as it was read.

import { load, save } from "../saved.js";

export const EXAMPLE = {
  builtIn: null,
  draft: { bets: [["red", 1]], progression: { name: "martingale" } },
  options: { bankroll: "1000", unit: "10", goal: "1200", rounds: "200", table_max: "500" },
  opened: null,
  stage: 0,
};
const MOST_UNDOS = 200;
const stored = load("work");
const listeners = [];
const history = [];
let typingIn = null;

export const work = structuredClone(stored?.draft && stored?.options ? stored : EXAMPLE);
export const onChange = (listener) => listeners.push(listener);
export const canUndo = () => history.length > 0;
export const question = () => ({ system: work.builtIn ?? work.draft, options: work.options });
export const currentStage = () => (work.builtIn ? undefined : work.draft.stages?.[work.stage]);

export function announce(redraw) {
  save("work", work);
  listeners.forEach((listener) => listener(redraw));
}

function apply(change, source) {
  if (!source || source !== typingIn) history.push(JSON.stringify(work));
  history.splice(0, history.length - MOST_UNDOS);
  typingIn = source;
  change();
  announce(!source);
}

/** Change the work and redraw the editors. */
export const edit = (change) => apply(change, null);

/** Change the work from a field that is being typed in, which is left alone. A run of keys is one undo. */
export const type = (change) => apply(change, document.activeElement);

export const replace = (other) => edit(() => Object.assign(work, structuredClone(other)));

export function undo() {
  Object.assign(work, JSON.parse(history.pop()));
  typingIn = null;
  announce(true);
}
