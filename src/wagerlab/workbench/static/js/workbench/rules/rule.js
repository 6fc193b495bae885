// One rule as a sentence: its condition, and then its actions in the order in which they are done.

import { notify } from "../../notices.js";
import { CHANGES, phrases } from "../words.js";
import { shownBets, work } from "../work.js";
import { choicesOf, menu, phrase, say } from "./controls.js";
import { condition, namedQuantities, quantity, someCondition } from "./formulas.js";
import { counters, countersForEach, keyOf, picks, withKeys } from "./names.js";

const ofPositions = (name) => ["winners", "losers", ...picks(), ...shownBets().map(([bet]) => bet)].map((which) => `${name} of ${which}`);
const changeable = () => [...new Set(["stake", ...("step" in namedQuantities() ? ["step"] : []), ...counters(), ...countersForEach().flatMap(ofPositions)])];
const nameInWords = (name) => (["stake", "step"].includes(keyOf(name)) ? phrases().quantities[keyOf(name)] : name);

// To take away is to add a negative amount, which a file has no other word for.
const keyFor = (action) => (action === "subtract" ? "add" : action);
const negative = (tree) => (tree > 0 && typeof tree === "number" ? -tree : ["-", 0, tree]);
const takenAway = (tree) => (typeof tree === "number" && tree < 0 ? -tree : tree?.[0] === "-" && tree[1] === 0 ? tree[2] : undefined);

/** Return the names that an action of this rule does not change yet. */
const unchanged = (rule, action) => changeable().filter((name) => !Object.keys(rule[action] ?? {}).map(keyOf).includes(keyOf(name)));

function canTake(rule, action) {
  if (CHANGES.includes(keyFor(action))) return unchanged(rule, keyFor(action)).length > 0;
  return !rule[action] && (action === "go" ? !!work.draft.stages : action !== "repick" || picks().length > 0);
}

/** Give a rule an action. A change is of `name` by `value`, where they are given and it can be. */
function give(rule, action, name, value) {
  if (action === "subtract") return give(rule, "add", name, negative(value ?? 1));
  if (!CHANGES.includes(action)) return (rule[action] = action === "go" ? work.draft.stages[0].name : true);
  const free = unchanged(rule, action);
  const inUse = name ?? CHANGES.flatMap((other) => Object.keys(rule[other] ?? {})).at(-1); // a limit is most likely for what the rule changes
  rule[action] = { ...rule[action], [free.includes(inUse) ? inUse : free[0]]: value ?? { multiply: 2, max: 10 }[action] ?? 1 };
}

function take(rule, action, name) {
  if (name) delete rule[action][name];
  if (!name || !Object.keys(rule[action]).length) delete rule[action];
}

const actionsFor = (rule, choose, current) => choicesOf(phrases().actions, choose).filter(([action]) => keyFor(action) === current || canTake(rule, action));

/** Move a rule that leaves above those that could hide it, which one that tries the next rule too cannot. */
export function raiseExit(rules, rule) {
  const [at, first] = [rules.indexOf(rule), rules.findIndex((other) => !other.leave && !other.continue)];
  if (first < 0 || first > at || !rule.if) return;
  rules.splice(first, 0, ...rules.splice(at, 1));
  notify("moved", `The rule that leaves is now rule ${first + 1}, so that no other rule hides it.`);
}

/** “Also start again” leaves counters as they are, and a rule does not. So a system with counters gets the rule. */
export function restartByRule() {
  const { draft } = work;
  if (!draft.reset_on || !counters().length) return;
  const rules = (draft.rules ??= []);
  const at = rules.findLastIndex((rule) => rule.leave) + 1;
  rules.splice(at, 0, { if: draft.reset_on === "new high" ? ["new high"] : [">", ["cycle profit"], 0], restart: true });
  delete draft.reset_on;
  notify("moved", `“Also start again” is now rule ${at + 1}, so that it puts the counters back too.`);
}

function action(rule, key, name, add) {
  const less = key === "add" ? takenAway(rule.add[name]) : undefined;
  const [word, value] = less === undefined ? [key, name && rule[key][name]] : ["subtract", less];
  const bare = countersForEach().filter((counter) => name && `${keyOf(name)} of `.startsWith(`${keyOf(counter)} of `));
  const set = (tree) => (rule[key][name] = word === "subtract" ? negative(tree) : tree);
  const replace = (other) => {
    take(rule, key, name);
    add(other, name, value);
  };
  const lead = (words) => menu("Action", words, word, { "": [...actionsFor(rule, replace, key), ["−", "Remove this action", () => take(rule, key, name)]] });
  const stages = () => menu("Stage", rule.go, rule.go, { "": (work.draft.stages ?? []).map((stage) => [stage.name, stage.name, () => (rule.go = stage.name)]) });
  const target = (other) => [keyOf(other), nameInWords(other), () => (rule[key] = withKeys(rule[key], (old) => (old === name ? other : old)))];
  const targets = () => menu("What it changes", nameInWords(name), keyOf(name), { "": [name, ...unchanged(rule, key)].map(target) });
  const isLevel = keyOf(name) === "stake" && ["set", "max", "min"].includes(key) && !Array.isArray(value);
  return phrase(phrases().actions[word], lead, { name: name ? targets : stages, q: () => [quantity(value, set, { bare }), isLevel && say(phrases().stakes.times)] });
}

/** `leaves` is called when the rule is made to leave the table. */
export function ruleSentence(rule, leaves) {
  const add = (key, ...more) => {
    give(rule, key, ...more);
    if (key === "leave") leaves();
  };
  const ofKind = (key) => (CHANGES.includes(key) ? Object.keys(rule[key] ?? {}).map((name) => action(rule, key, name, add)) : rule[key] ? [action(rule, key, undefined, add)] : []);
  const actions = Object.keys(phrases().actions).filter((key) => key !== "subtract").flatMap(ofKind);
  const further = {
    "Also do": actionsFor(rule, (key) => add(key)),
    "Add a condition": rule.if && ["and", "or"].map((word) => [word, `${word} …`, () => (rule.if = [word, ...(rule.if[0] === word ? rule.if.slice(1) : [rule.if]), someCondition()])]),
    Afterwards: !rule.continue && [["continue", "try the next rule too", () => (rule.continue = true)]],
  };
  return [
    say("When"),
    condition(rule.if, (tree) => (tree ? (rule.if = tree) : delete rule.if)),
    say("then"),
    actions.length ? actions.map((parts, at) => [at > 0 && say("and"), parts]) : menu("Action", "change nothing", null, { "": further["Also do"] }),
    rule.continue && menu("Afterwards", "and try the next rule", null, { "": [["−", "Try no more rules", () => delete rule.continue]] }),
    menu("Add to this rule", "+", null, further),
  ].flat(9);
}
