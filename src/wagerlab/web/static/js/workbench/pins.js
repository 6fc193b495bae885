// Pinned systems, each with its own set-up, beside the one in hand.

import { byId, fill, h } from "../dom.js";
import { load, save } from "../saved.js";
import { withRange } from "./answer.js";
import { endingsBar } from "./charts.js";
import { replace, work } from "./work.js";

const COLUMNS = { ahead: "Leave ahead", goal: "Reach the goal", bust: "Go bust", final: "Average final", wagered: "Average wagered" };
const pins = load("pins") ?? [];
let current = null;

const same = (a, b) => JSON.stringify([a.builtIn, a.draft, a.options]) === JSON.stringify([b.builtIn, b.draft, b.options]);

function row(answer, last) {
  const { name, assumptions, figures, endings } = answer;
  const rules = ["Over the maximum", "Short of money"].map((topic) => `${topic}, ${assumptions[topic].replace(/ \(.*/, "")}.`);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name, h("small", {}, `${assumptions.System.replace(/.*, unit/s, "Unit")}, ${assumptions.Session}; ${assumptions.Table}. ${rules.join(" ")}`)),
    h("td", {}, endingsBar(answer)),
    Object.entries(COLUMNS).map(([key, label]) => h("td", { "data-label": label }, key === "goal" && !endings.includes(key) ? "no goal" : withRange(figures[key]))),
    h("td", {}, last),
  );
}

function change(how) {
  how();
  save("pins", pins);
  showPins(current);
}

/** Draw the pins, with the answer for the work in hand if there is one. */
export function showPins(answer) {
  current = answer;
  const pinned = pins.some((pin) => same(pin.work, work));
  byId("pin").disabled = !current || pinned;
  byId("pin").textContent = pinned ? `Pinned (${pins.length})` : "Pin to compare";
  byId("pins").hidden = !pins.length;
  const buttons = (pin, index) => [
    h("button", { id: `edit-pin-${index}`, onclick: () => replace(pin.work) }, "Edit"),
    h("button", { onclick: () => change(() => pins.splice(index, 1)) }, "Unpin"),
  ];
  const head = h("tr", {}, ["System", "Endings", ...Object.values(COLUMNS), ""].map((words) => h("th", { scope: "col" }, words)));
  const rows = [pins.map((pin, index) => row(pin.answer, buttons(pin, index))), current && !pinned && row(current, "On the felt now")];
  fill(byId("pins"), h("h2", {}, "Side by side"), h("div", { class: "grid" }, h("table", {}, h("thead", {}, head), h("tbody", {}, rows))));
}

byId("pin").addEventListener("click", () => {
  const { name, assumptions, figures, endings } = current;
  change(() => pins.push(structuredClone({ work, answer: { name, assumptions, figures, endings } })));
  byId("pins").scrollIntoView({ block: "nearest" });
});
