// The odds of the work in hand, as the server words them.

import { Latest } from "../api.js";
import { byId, fill, h, tile } from "../dom.js";
import { clearErrors, showErrors } from "../errors.js";
import { endingsBar, fanChart, finalChart } from "./charts.js";
import { question, work } from "./work.js";

const HEADLINE = { ahead: "good", bust: "bad", final: "" };
const METHODS = { exact: "Exact", bounded: "Within bounds", simulation: "Simulated" };
const TYPING_PAUSE = 25;

export const withRange = ({ text, range }) => [text, range && h("small", {}, ` (${range})`)];

/** Send an error in the open stage's bets to the felt, and say which stage any other is in. */
function locate(error) {
  const [, number, rest] = /^stages\.(\d+)(.*)/.exec(error.field) ?? [];
  if (!number) return;
  if (Number(number) !== work.stage) error.message = `In “${work.draft.stages[number].name}”: ${error.message}`;
  else if (rest.startsWith(".bets")) error.field = "bets";
}

function showBusy(busy) {
  byId("answer").setAttribute("aria-busy", busy);
  byId("glance").classList.toggle("waiting", busy);
}

export class Answer {
  #latest = new Latest();
  #timer = 0;
  #shown = null;
  #asked = "";

  /** `settled(answer or null)` is called whenever the figures start or stop being those of the work in hand. */
  constructor(settled) {
    this.settled = settled;
    addEventListener("resize", () => this.#shown && this.#charts());
  }

  /** Return whether the work has changed in a way that needs a new answer. */
  refresh(typing) {
    const asked = JSON.stringify(question());
    if (asked === this.#asked) return false;
    this.#asked = asked;
    this.#latest.drop();
    this.settled(null);
    clearTimeout(this.#timer);
    showBusy(true);
    if (typing) this.#timer = setTimeout(() => this.#ask(), TYPING_PAUSE);
    else this.#ask();
    return true;
  }

  async #ask() {
    if (!work.builtIn && work.draft.bets?.length === 0) {
      clearErrors("odds");
      return this.#finish("Put a chip on the felt to see its odds.");
    }
    try {
      this.#shown = await this.#latest.ask("analyze", question());
    } catch (refused) {
      this.#asked = "";
      refused.errors.forEach(locate);
      showErrors("odds", refused, "answer");
      return this.#finish(refused.errors[0].field ? "There are no odds until the marked field is put right." : "There are no odds for this.");
    }
    clearErrors("odds");
    this.#draw();
    this.#finish("");
    this.settled(this.#shown);
  }

  #finish(trouble) {
    showBusy(false);
    byId("answer").classList.toggle("stale", !!trouble);
    Object.assign(byId("stale"), { hidden: !trouble, textContent: trouble });
    if (trouble) fill(byId("glance"), trouble);
  }

  #draw() {
    const { figures, endings, method, verdict, how, best, notes, command } = this.#shown;
    const row = (name, key) => h("li", {}, key, h("span", {}, figures[name].label), h("b", { "data-figure": name }, withRange(figures[name])));
    const label = (name) => (name === "final" ? "Leave with, on average" : figures[name].label);
    byId("method").textContent = METHODS[method];
    byId("verdict").textContent = verdict;
    fill(byId("notes"), notes.map((note) => h("p", { class: "note" }, note)));
    byId("command").textContent = command;
    fill(byId("headline"), Object.entries(HEADLINE).map(([name, tone]) => tile(label(name), figures[name].text, { note: figures[name].range, id: `headline-${name}`, tone })));
    fill(byId("glance"), Object.keys(HEADLINE).map((name) => h("span", {}, h("small", {}, label(name)), (method === "exact" ? "" : "≈ ") + figures[name].text)));
    fill(byId("endings"), endingsBar(this.#shown), h("ul", { class: "rows" }, endings.map((name) => row(name, h("i", { class: name })))));
    fill(
      byId("small-print"),
      h("h3", {}, "On average"),
      h("ul", { class: "rows" }, ["final", "rounds", "wagered", "peak", "drawdown"].filter((name) => name in figures).map((name) => row(name))),
      [...best, how].map((text) => h("p", { class: "quiet" }, text)),
    );
    this.#charts();
  }

  #charts() {
    fanChart(byId("fan"), this.#shown);
    finalChart(byId("final"), this.#shown);
  }
}
