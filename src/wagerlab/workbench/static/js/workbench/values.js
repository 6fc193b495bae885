// Try other values: the main figures against any one number on the page. It needs nothing of a number's box but its
// `onchange`, and a `data-amount` or `data-number` that says that it holds a number.

import { readAmounts } from "../amounts.js";
import { Latest } from "../api.js";
import { byId, fill, h, redraw } from "../dom.js";
import { attempt } from "../errors.js";
import { selectField, textField } from "../fields.js";
import { notify } from "../notices.js";
import { takeTyped } from "../typing.js";
import { valuesChart } from "./charts.js";
import { undo } from "./history.js";
import { supposing } from "./work.js";

const BOXES = "#editor input:is([data-amount], [data-number]):not([readonly])";
const MARKER = 7_654_319;
const MARKS = { ahead: "ahead", goal: "reach", bust: "broke", visits: "quit", cost: "behind" };
const latest = new Latest();
let lastBox = null; // that had the focus
let numbers = []; // each with its `box`, its `label`, its text `now`, and `holding(text)`, which gives the box's text
let chosen = null;
let shown = null;

/** Return what a box is for. One in a sentence is told by that sentence, with the box in brackets. */
function labelOf(box) {
  const words = (part) => (part === box ? `[${part.value}]` : (part.value ?? part.textContent));
  const sentence = box.closest(".sentence")?.querySelectorAll(".plain, .word:not(.more) > span, input");
  if (sentence) return [...sentence].map(words).filter(Boolean).join(" ");
  return [box.closest(".move")?.ariaLabel, box.ariaLabel ?? box.labels[0].textContent].filter(Boolean).join(": ");
}

async function numbersIn(box) {
  const label = labelOf(box);
  if (!["stakes", "line"].includes(box.dataset.amount)) return [{ box, label, now: box.value || box.placeholder, holding: (text) => text }];
  const items = await readAmounts(box.value || box.placeholder, box.dataset.amount);
  return items.map((now, at) => ({ box, label: `${label}: number ${at + 1}`, now, holding: (text) => items.with(at, text).join(", ") }));
}

const put = ({ box, holding }, text) => box.onchange({ target: { value: holding(text) } });

function take({ text, is_now }) {
  byId("values").close();
  if (is_now) return;
  put(chosen, text);
  notify("undo", `Changed to ${text}: ${chosen.label.replace(`[${chosen.now}]`, text)}`, "Undo", undo);
  if (chosen.box.closest("details")) chosen.box.closest("details").open = true;
}

function table(rows, series) {
  const cell = ({ text, range }) => h("td", {}, text, range && h("small", {}, range));
  const line = (row) =>
    h(
      "tr",
      { "data-key": row.text, "aria-current": row.is_now && "true" },
      h("th", { scope: "row" }, h("button", { "aria-label": `${row.is_now ? "Keep" : "Use"} ${row.text}`, onclick: () => take(row) }, row.text)),
      row.idle ? h("td", { colspan: series.length }, "No bet is made.") : series.map(([name]) => cell(row.figures[name])),
    );
  return h("table", {}, h("thead", {}, h("tr", {}, ["Use", ...series.map(([, label]) => label)].map((words) => h("th", { scope: "col" }, words)))), h("tbody", {}, rows.map(line)));
}

function draw() {
  const { rows, values, left_out, moral, how, isDone } = shown;
  const series = Object.entries(rows[0]?.figures ?? {}).filter(([name]) => rows.every(({ figures }) => figures[name])).map(([name, { label }]) => [name, label, MARKS[name]]);
  const charts = [["Chances", true], ["What a session costs", false]];
  byId("field-values-typed").placeholder = values.join(", ");
  redraw(
    byId("values-found"),
    rows.length > 0 && [h("div", { id: "values-charts" }, charts.map(([title]) => h("div", {}, h("h3", {}, title), h("div", { class: "drawing" })))), h("p", {}, moral), table(rows, series)],
    left_out && h("p", { class: "note" }, left_out),
    h("p", { class: "quiet", role: "status" }, rows.length > 0 && how, !isDone && " Working…"),
  );
  const played = rows.filter(({ idle }) => !idle);
  const across = isDone && played.length ? [played[0].at, played.at(-1).at] : shown.across;
  byId("values").querySelectorAll(".drawing").forEach((place, at) => {
    const isChance = charts[at][1];
    valuesChart(place, { rows: played, across, now: played.find(({ is_now }) => is_now), series: series.filter(([name]) => (name !== "cost") === isChance), isChance }, take);
  });
}

function tryOut(number, values = "") {
  [chosen, shown] = [number, null];
  const choices = numbers.map(({ label }, at) => [String(at), label]);
  redraw(
    byId("values-asked"),
    selectField("values-number", "Number", String(numbers.indexOf(number)), (at) => tryOut(numbers[at]), choices),
    textField("values-typed", "Values, or type your own", values, (text) => tryOut(number, text)),
    number.box.closest(".sentence") && h("p", { class: "quiet wide" }, number.label), // which a menu may cut short
  );
  fill(byId("values-found"), h("p", { class: "quiet" }, "Working…"));
  const asked = { ...supposing(() => put(number, String(MARKER))), marker: MARKER, now: number.now, values };
  const show = (found) => [(shown = found), draw()];
  byId("values").ariaBusy = "true";
  attempt("values", "values", async () => {
    const found = await latest.ask("values", asked, show).catch((refused) => {
      if (shown) show({ ...shown, isDone: true });
      else fill(byId("values-found"));
      byId("values").ariaBusy = "false";
      for (const error of refused.errors) error.field = "values";
      refused.unanswered = false; // the notice that offers to try again would be behind the dialog
      throw refused;
    });
    show({ ...found, isDone: true });
    byId("values").ariaBusy = "false";
  });
}

async function open() {
  takeTyped();
  numbers = (await Promise.all([...document.querySelectorAll(BOXES)].map(numbersIn))).flat();
  tryOut(numbers.find(({ box }) => box === lastBox) ?? numbers.find(({ box }) => box.id === "field-unit"));
  byId("values").showModal();
  byId("field-values-number").focus();
}

/** Put the button under the number that has the focus, or over it if it would cover a control there. */
function placeButton() {
  const [box, beside] = [document.activeElement, byId("beside")];
  beside.hidden = !box.matches(BOXES);
  if (beside.hidden) return;
  lastBox = box;
  const { left, top, bottom } = box.getBoundingClientRect();
  const [width, height] = [beside.offsetWidth, beside.offsetHeight];
  const x = Math.min(left, document.documentElement.clientWidth - width - 4);
  const others = [...document.querySelectorAll("#editor :is(input, select, button, summary, .error, .reading)")].map((other) => other.getBoundingClientRect());
  const isFree = (y) => !others.some((other) => other.left < x + width && other.right > x && other.top < y + height && other.bottom > y);
  const y = [bottom + 3, top - height - 3].find(isFree) ?? bottom + 3;
  beside.style = `left:${x + scrollX}px;top:${y + scrollY}px`;
}

/** Call once. */
export function offerOtherValues() {
  for (const id of ["try-values", "try-these"]) byId(id).addEventListener("click", open);
  byId("beside").addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  byId("close-values").addEventListener("click", () => byId("values").close());
  byId("values").addEventListener("close", () => [latest.drop(), (byId("values").ariaBusy = "false")]);
  for (const type of ["focusin", "focusout", "input", "keyup", "resize"]) addEventListener(type, placeButton);
  new ResizeObserver(placeButton).observe(byId("editor").parentNode.parentNode);
  addEventListener("resize", () => byId("values").open && shown && draw());
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.altKey || !event.target.matches(BOXES)) return;
    event.preventDefault();
    open();
  });
}
