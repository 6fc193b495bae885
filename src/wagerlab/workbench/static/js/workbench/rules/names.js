// The names of counters and picks, and the places in a draft that use them.

import { catalog } from "../../catalog.js";
import { CHANGES } from "../words.js";
import { work } from "../work.js";

/** Return a name in its one spelling: letter case is free, and a space may be _. */
export const keyOf = (name) => String(name).toLowerCase().replaceAll("_", " ").trim().replaceAll(/\s+/g, " ");
export const counters = () => Object.keys(work.draft.counters ?? {});
export const picks = () => Object.keys(work.draft.picks ?? {});
export const isOwn = (name) => [...counters(), ...picks()].some((other) => keyOf(other) === keyOf(name));

/** Tell whether a chip or a counter is a table of parts, such as a condition and units, and not one tree. */
export const hasParts = (value) => !!value && typeof value === "object" && !Array.isArray(value);
export const countersForEach = () => counters().filter((name) => hasParts(work.draft.counters[name]));
export const withKeys = (table, change) => Object.fromEntries(Object.entries(table).map(([key, value]) => [change(key), value]));

/** Pass each name that the draft uses, a bet's too, through `change`, and put what it returns in its place. */
function changeUses(draft, changeName) {
  const change = (name) => {
    const [, before, pick, after = ""] = (!isOwn(name) && /^(neighbou?rs (?:of )?)(\p{L}.*?)( \d+)?$/iu.exec(name)) || [];
    return pick ? before + changeName(pick) + after : changeName(name);
  };
  const names = (list) => list.map((name) => (Array.isArray(name) ? names(name) : change(name)));
  const update = (part, keys, how) => keys.filter((key) => part?.[key] !== undefined).forEach((key) => (part[key] = how(part[key])));
  const tree = (node) => {
    if (typeof node === "string") return node.replaceAll(/\p{L}[\p{L}\d_]*( [\p{L}\d_]+)*/gu, (name) => change(name)); // a formula typed in a box
    if (hasParts(node)) [update(node, ["units", "if", "start"], tree), update(node, ["each"], names)];
    if (!Array.isArray(node)) return node;
    const [op, ...parts] = node;
    if (op === "count") return [op, tree(parts[0]), ...names(parts.slice(1))];
    return [op, ...(["counter", "came", "won", "lost", "unhit", "gap", "run", "size", "of", "sum"].includes(op) ? names(parts) : parts.map(tree))];
  };
  const target = (key) => {
    const counter = !isOwn(key) && countersForEach().findLast((name) => keyOf(key).startsWith(`${keyOf(name)} of `));
    const bets = counter && keyOf(key).slice(keyOf(counter).length + 4).split(" or ");
    return counter ? `${change(counter)} of ${names(bets).join(" or ")}` : change(key);
  };
  const pairs = (changeKey) => (list) => list.map(([name, units]) => [changeKey(name), tree(units)]);
  for (const part of [draft, draft.wait, ...(draft.stages ?? [])]) update(part, ["bets", "on"], pairs(change));
  update(draft, ["keep"], names);
  update(draft.counters, Object.keys(draft.counters ?? {}), tree);
  for (const pick of Object.values(draft.picks ?? {})) {
    update(pick, ["from", "within", "outside", "touching"], names);
    update(pick, ["take", "over", "ago", "at_least"], tree);
  }
  for (const rule of [draft, ...(draft.stages ?? [])].flatMap((part) => part.rules ?? [])) {
    update(rule, ["if"], tree);
    update(rule, CHANGES, (values) => Object.fromEntries(pairs(target)(Object.entries(values))));
  }
}

/** Return how often a draft, or a part of one, uses a name. */
export function usesOf(name, draft = work.draft) {
  const used = [];
  changeUses(structuredClone(draft), (other) => used.push(keyOf(other)) && other);
  return used.filter((key) => key === keyOf(name)).length;
}

/** Return the places that use a name, in words. The chips on view and `keep` are left out. */
export function placesOf(name) {
  const { stages = [], rules = [], wait, ...tables } = work.draft;
  const sizes = (bets) => ({ bets: bets?.map(([bet, units]) => [keyOf(bet) === keyOf(name) ? "" : bet, units]) });
  const places = [
    ...rules.map((rule, at) => [`rule ${at + 1}`, { rules: [rule] }]),
    ...["counters", "picks"].flatMap((kind) => Object.entries(tables[kind] ?? {}).map(([other, part]) => [`“${other}”`, { [kind]: { [other]: part } }])),
    ...stages.map((stage, at) => [`the stage “${stage.name}”`, at === work.stage ? { ...stage, ...sizes(stage.bets) } : stage]),
    ["a chip", sizes(tables.bets)],
    ["the wait", { wait }],
    ["the stages that are set aside under “System”", work.shelf?.["own-stages"] ?? {}],
  ];
  return places.filter(([, part]) => usesOf(name, part)).map(([words]) => words);
}

export const isTaken = (name) => isOwn(name) || usesOf(name) > 0 || [catalog.words.quantities, catalog.words.results].some((table) => Object.hasOwn(table, keyOf(name)));

/** Return "counter", or "counter 2" if that is taken, and so on. */
export function freeName(stem) {
  let number = 1;
  while (isTaken(number > 1 ? `${stem} ${number}` : stem)) number++;
  return number > 1 ? `${stem} ${number}` : stem;
}

/** Rename a bet, a counter or a pick wherever it is used, on the shelf too. `kind` is its table in the draft, if any. */
export function rename(from, to, kind) {
  const { draft, options, shelf } = work;
  const change = (name) => (keyOf(name) === keyOf(from) ? to : name);
  for (const part of [draft, shelf, shelf?.["own-stages"]]) if (part) changeUses(part, change);
  options.on &&= change(options.on);
  if (kind) draft[kind] = withKeys(draft[kind], change);
}
