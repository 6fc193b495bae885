// The card of rules, counters and picks, each a sentence made of menus.

import { refusal } from "../../api.js";
import { gameOf } from "../../catalog.js";
import { byId, h, redraw } from "../../dom.js";
import { clearErrors, revealError, showErrors } from "../../errors.js";
import { naming } from "../../fields.js";
import { showUsage, useOf } from "../usage.js";
import { phrases, spoken } from "../words.js";
import { currentStage, edit, ownBets, shownBets, work } from "../work.js";
import { betMenus, everyBet, hasWheel, usualBets } from "./bets.js";
import { chipCondition, chipSize } from "./chip.js";
import { box, menu, numberBox, say } from "./controls.js";
import { quantity } from "./formulas.js";
import { counters, freeName, hasParts, isTaken, keyOf, picks, placesOf, rename } from "./names.js";
import { pickSentence } from "./pick.js";
import { raiseExit, restartByRule, ruleSentence } from "./rule.js";

const AT_A_TIME = 30; // rules, since each has dozens of choices to draw
const HELP = {
  counters: "A counter is a number of your own. Rules can test and change it, and it can size a chip.",
  picks: "A pick chooses positions as play goes on. Put a chip on it as on any bet.",
  rules:
    "After each spin the rules are tried from the top. The first that holds is followed; if none does, the progression or the stage's moves act. " +
    "The stake multiplies all chips. To start again is to go back to the first stake and stage, with the counters at their starts. That ends a cycle.",
  rolls: "A roll is a win or a loss by what all the bets net on it, and most rolls break even.",
  craps:
    "Before each roll every chip goes down if it can: a line bet on a come-out roll, a come bet while the point is on, and odds behind each such bet that has a point, up to the house's limit. " +
    "A line or come bet with a point stays until it is decided. Use + to place a chip only at times.",
};
let mostShown = AT_A_TIME;

/** Return a name as the service writes it in a mistake's field. */
const fieldKey = (name) => (/^[A-Za-z][\w-]*$/.test(name) ? name : JSON.stringify(name));
const tool = (label, sign, onclick, disabled) => h("button", { "aria-label": label, title: label, onclick, disabled }, sign);
const row = (attributes, sentence, ...tools) => h("li", attributes, h("div", { class: "sentence" }, sentence), h("div", { class: "tools" }, tools), attributes["data-field"] && useOf(attributes["data-field"], attributes["data-name"]));
const section = (key, title, rows, help) => rows.length > 0 && h("div", { "data-key": key }, h("h3", {}, title), h("ul", { class: "sentences" }, rows), help && h("p", { class: "quiet" }, spoken(help)));

/** A row keeps its place, not its name, as its identity, so that a new name leaves the focus where it is. */
function namedRow(kind, name, at, sentence) {
  const field = `${kind}.${fieldKey(name)}`;
  const refuse = (message) => showErrors("names", refusal(message), field);
  const take = (to) => {
    if (!/^\p{L}[\p{L}\d_ ]*$/u.test(to) || /\b(and|or)\b|^not\b/i.test(to)) return refuse(`A name is a letter and then letters, digits or spaces, without “and”, “or” or “not”. So this is still “${name}”.`);
    if (keyOf(to) !== keyOf(name) && (isTaken(to) || everyBet().some((bet) => keyOf(bet) === keyOf(to)))) return refuse(`“${to}” is in use, so this is still “${name}”.`);
    edit(() => rename(name, to, kind));
    return true;
  };
  const remove = () => {
    const isOwn = (other) => keyOf(other) === keyOf(name);
    const [chips, places] = [shownBets().filter(([bet]) => isOwn(bet)), placesOf(name)];
    if (places.length) {
      refuse(`“${name}” is used by ${places.slice(0, 4).join(" and ")}. Change that first.`);
      return revealError("names");
    }
    edit(() => {
      if (chips.length) ownBets(shownBets().filter(([bet]) => !isOwn(bet)));
      keepCounter(name, false);
      delete work.draft[kind][name];
      if (!Object.keys(work.draft[kind]).length) delete work.draft[kind];
    });
  };
  const nameBox = box(kind === "picks" ? "The pick's name" : "The counter's name", name, naming(take), { class: "name", maxlength: 60 });
  return row({ id: `${kind}-${at}`, "data-field": field, "data-name": name }, [nameBox, ...sentence], tool(`Remove ${name}`, "✕", remove));
}

function keepCounter(name, kept) {
  const keep = [...(work.draft.keep ?? []).filter((other) => keyOf(other) !== keyOf(name)), ...(kept ? [name] : [])];
  work.draft.keep = keep.length ? keep : undefined;
}

function counterRow(name, at) {
  const { draft } = work;
  const words = { back: "and goes back to that when a rule starts again", kept: "and is kept when a rule starts again" };
  const now = (draft.keep ?? []).map(keyOf).includes(keyOf(name)) ? "kept" : "back";
  const counter = draft.counters[name];
  const set = (value) => (draft.counters[name] = value);
  const first = hasParts(counter) ? (counter.start ?? 0) : counter;
  const setEach = (each) => set(each.length ? { each, start: first } : first);
  const start = quantity(first, (tree) => set(hasParts(counter) ? { ...counter, start: tree } : tree), { label: "Start", ownCounters: counters().slice(0, at) });
  const each = hasParts(counter) && [say("for each of"), betMenus(counter.each, setEach, { ownPicks: [], between: "and", mayBeEmpty: true, kinds: hasWheel() ? phrases().kinds : {} })].flat(9);
  const further = !each && menu("Add to this counter", "+", null, { "": [["each", "a value for each position", () => setEach(hasWheel() ? ["dozens"] : usualBets())]] });
  const choices = Object.entries(words).map(([key, text]) => [key, text, () => keepCounter(name, key === "kept")]);
  return namedRow("counters", name, at, [say("starts at"), ...start, ...(each || []), menu("On starting again", words[now], now, { "": choices }), further]);
}

function pickRow(name, at) {
  const isBet = shownBets().some(([bet]) => keyOf(bet) === keyOf(name));
  const uses = [!isBet && ["chip", "Put a chip on it", () => ownBets([...shownBets(), [name, 1]])]];
  return namedRow("picks", name, at, pickSentence(work.draft.picks[name], picks().slice(0, at), uses));
}

function waitRow() {
  const { draft } = work;
  const set = (spins) => {
    draft.wait = { ...draft.wait, spins: spins || undefined };
    if (!spins && !draft.wait.misses && !draft.wait.hits) delete draft.wait;
  };
  const spins = numberBox(spoken("Spins to sit out"), draft.wait?.spins, set);
  spins.firstChild.placeholder = 0;
  return row({ "data-field": "wait.spins" }, [say("Sit out the first"), spins, say(spoken("spins, so that there are results to choose by"))]);
}

function chipRow([name, chip], at) {
  const set = (changed) => (ownBets()[at][1] = changed);
  return row({ id: `chip-${at}` }, [say("Bet"), ...chipSize(chip, set, `Size of the chip on ${name}`), say(`units on ${name}`), ...chipCondition(chip, set)]);
}

/** Return the rows of the rules that belong to the whole draft or to one stage. */
function ruleRows(owner, field) {
  const rules = owner.rules ?? [];
  const focusOn = (at, what) => (byId("rules").querySelector(`[data-field="${field}[${at + 1}]"] ${what}`) ?? byId("add-rule")).focus();
  const move = (at) => () => {
    edit(() => rules.splice(at - 1, 0, ...rules.splice(at, 1)));
    focusOn(at - 1, at > 1 ? ".tools button" : "select");
  };
  const remove = (at) => () => {
    edit(() => (rules.length > 1 ? rules.splice(at, 1) : delete owner.rules));
    focusOn(Math.min(at, rules.length - 1), "select");
  };
  const leaves = (rule) => () => {
    raiseExit(rules, rule);
    queueMicrotask(() => focusOn(rules.indexOf(rule), ".more select")); // once it is drawn there
  };
  const one = (rule, at) =>
    row({ "data-field": `${field}[${at + 1}]` }, ruleSentence(rule, leaves(rule)), rules.length > 1 && tool("Move this rule up", "↑", move(at), !at), tool("Remove this rule", "✕", remove(at)));
  const showMore = () => {
    mostShown += AT_A_TIME;
    drawRules();
    showUsage();
  };
  return [...rules.slice(0, mostShown).map(one), ...(rules.length > mostShown ? [h("li", {}, h("button", { onclick: showMore }, `Show more of the ${rules.length} rules`))] : [])];
}

function addRule(owner) {
  (owner.rules ??= []).push({ if: [">=", ["cycle profit"], 20], restart: true });
  mostShown = Math.max(mostShown, owner.rules.length);
}

function addCounter() {
  work.draft.counters = { ...work.draft.counters, [freeName("counter")]: 1 };
  restartByRule();
}

function addPick() {
  const name = freeName("pick");
  work.draft.picks = { ...work.draft.picks, [name]: { from: hasWheel() ? ["dozens"] : usualBets(), by: "sleeping" } };
  ownBets([...shownBets(), [name, 1]]);
}

export function drawRules() {
  clearErrors("names");
  byId("rules").hidden = !!work.builtIn;
  if (work.builtIn) return redraw(byId("rules"));
  const { draft } = work;
  const stage = currentStage();
  const add = (id, words, change) => h("button", { id, onclick: () => edit(change) }, words);
  const buttons = [
    add("add-rule", "+ Rule", () => addRule(draft)),
    stage && add("add-stage-rule", "+ Rule for this stage", () => addRule(stage)),
    add("add-counter", "+ Counter", addCounter),
    gameOf(work).bets?.length !== 1 && add("add-pick", "+ Pick", addPick),
  ];
  const help = gameOf(work).has_point ? `${HELP.rules} ${HELP.rolls}` : HELP.rules;
  const hasRules = draft.rules?.length || stage?.rules?.length;
  const sized = gameOf(work).has_point || hasRules || counters().length || picks().length || shownBets().some(([, units]) => typeof units === "object");
  redraw(
    byId("rules"),
    h("div", { class: "heading" }, h("h2", {}, "Rules"), h("div", { class: "buttons" }, buttons)),
    section("counters", "Counters", counters().map(counterRow), HELP.counters),
    section("picks", "Picks", [...picks().map(pickRow), ...(picks().length || draft.wait?.spins ? [waitRow()] : [])], HELP.picks),
    section("rules", spoken(stage ? "After a spin, in any stage" : "After a spin"), ruleRows(draft, "rules"), !stage?.rules?.length && help),
    stage && section("stage", `Then, in “${stage.name}”`, ruleRows(stage, `stages.${work.stage}.rules`), help),
    section("chips", stage ? `The size of each chip in “${stage.name}”` : "The size of each chip", sized ? shownBets().slice(0, mostShown * 2).map(chipRow) : [], gameOf(work).has_point && HELP.craps),
  );
}
