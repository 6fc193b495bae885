// Pinned systems, each with its own set-up, beside the one in hand. All tabs share them, so the list is read
// afresh before each change.

import { ask } from "../api.js";
import { byId, h, redraw } from "../dom.js";
import { attemptInView, clearErrors } from "../errors.js";
import { load, save } from "../saved.js";
import { withRange } from "./answer.js";
import { endingsBar } from "./charts.js";
import { describe } from "./describe.js";
import { remember } from "./history.js";
import { contentOf } from "./kept.js";
import { spoken } from "./words.js";
import { question, startFrom, work } from "./work.js";

const COLUMNS = { ahead: "Leave ahead", goal: "Reach the goal", bust: "Go bust or run short", broke: "Go bust", final: "Average final", wagered: "Average wagered" };
let current = null; // the answer for the work in hand, if there is one

const pins = () => load("pins") ?? [];
const toKeep = ({ name, rules, setup, figures, endings }) => ({ name, rules, setup, figures, endings });
const same = (a, b) => JSON.stringify(question(a)) === JSON.stringify(question(b));

function row({ work: system, answer }, last) {
  const { name, setup, figures, endings } = answer;
  const cell = (key) => (key === "goal" && !endings.includes(key) ? "no goal" : figures[key] && withRange(figures[key]));
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name, h("small", { class: "what" }, describe(system, answer.rules)), h("small", {}, setup)),
    h("td", {}, setup && endingsBar(answer)),
    Object.entries(COLUMNS).map(([key, label]) => h("td", { "data-label": label }, cell(key))),
    h("td", {}, last),
  );
}

/** Put a pin at a place in the list, or take it out if there is no place. Return the step that undoes that. */
function move(pinned, place) {
  const list = pins();
  const before = list.findIndex((other) => same(other.work, pinned.work));
  if (before >= 0) list.splice(before, 1);
  if (place >= 0) list.splice(place, 0, pinned);
  save("pins", list);
  drawPins();
  return () => move(pinned, before);
}

/** Pin the work as it is now. If its last figures have yet to come, the pin follows when they do. */
export async function pin() {
  const system = { ...contentOf(work), stage: work.stage };
  byId("pin").ariaBusy = "true";
  await attemptInView("pin", "answer", async () => {
    const answer = current ?? (await ask("analyze", question(system)));
    remember(move({ work: system, answer: toKeep(answer) }, Infinity));
    if (same(system, work) && !document.activeElement.matches("input")) byId("pins").scrollIntoView({ block: "nearest" });
  });
  byId("pin").ariaBusy = "false";
}

function editPin({ work: system, answer }) {
  startFrom({ ...system, title: answer.name, rules: answer.rules }, true);
  byId("name").scrollIntoView({ block: "center" });
}

/** Return the key to the bars of endings. */
function legend(answers) {
  const labels = new Map(answers.filter((answer) => answer?.setup).flatMap(({ endings, figures }) => endings.map((name) => [name, figures[name].label])));
  return h("ul", { class: "legend" }, [...labels].map(([name, label]) => h("li", {}, h("i", { class: name }), label)));
}

export function drawPins() {
  const list = pins();
  const isPinned = list.some((pinned) => same(pinned.work, work));
  byId("pin").disabled = isPinned;
  byId("pin").textContent = isPinned ? `Pinned (${list.length})` : "Pin to compare";
  byId("pins").hidden = !list.length;
  const buttons = (pinned, index) => [
    h("button", { id: `edit-pin-${index}`, onclick: () => editPin(pinned) }, "Edit"),
    h("button", { id: `unpin-${index}`, onclick: () => remember(move(pinned, -1), `Unpinned “${pinned.answer.name}”.`) }, "Unpin"),
    same(pinned.work, work) && h("small", {}, spoken("On the felt now")),
  ];
  const head = h("tr", {}, ["System", "Endings", ...Object.values(COLUMNS), ""].map((words) => h("th", { scope: "col" }, words)));
  const rows = [list.map((pinned, index) => row(pinned, buttons(pinned, index))), current && !isPinned && row({ work, answer: current }, spoken("On the felt now"))];
  redraw(byId("pins"), h("h2", {}, "Side by side"), h("div", { class: "grid" }, h("table", {}, h("thead", {}, head), h("tbody", {}, rows))), legend([...list.map(({ answer }) => answer), current]));
}

/** Draw the pins, with the answer for the work in hand or null. */
export function showPins(answer) {
  current = answer;
  clearErrors("pin");
  drawPins();
}

/** Work out again the pins that an earlier release saved, which did not tell going bust from running short. */
export async function renewPins() {
  for (const old of pins().filter(({ answer }) => !answer.setup)) {
    const answer = await ask("analyze", question(old.work)).catch(() => null); // the pin then stays as it is
    if (!answer) continue;
    save("pins", pins().map((pinned) => (same(pinned.work, old.work) ? { ...pinned, answer: toKeep(answer) } : pinned)));
    drawPins();
  }
}
