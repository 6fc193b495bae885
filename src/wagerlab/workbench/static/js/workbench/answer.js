// The odds of the work in hand, as the service words them.

import { Latest, Refusal } from "../api.js";
import { byId, fill, h, tile } from "../dom.js";
import { clearErrors, revealError, showErrors } from "../errors.js";
import { endingsBar, fanChart, finalChart, visitsChart } from "./charts.js";
import { showStage } from "./stages.js";
import { spoken } from "./words.js";
import { question, work } from "./work.js";

const TONES = ["good", "bad", ""]; // of the figures in the headline
const METHODS = { exact: "Exact", computed: "Computed", bounded: "Within bounds", simulation: "Simulated" };

export const withRange = ({ text, range }) => [text, range && h("small", {}, ` (${range})`)];

const quietly = (text) => h("p", { class: "quiet" }, text);
const stageOf = ({ field }) => Number(/^stages\.(\d+)/.exec(field)?.[1] ?? NaN);

/** Return an error with its place on the page: the felt for the open stage's bets, and the tabs for another stage. */
function located(error) {
  const stage = work.draft.stages?.[stageOf(error)];
  if (!stage) return error;
  if (stageOf(error) !== work.stage) return { field: "stage-tabs", message: `In “${stage.name}”: ${error.message}` };
  return /^stages\.\d+\.bets/.test(error.field) ? { ...error, field: "bets" } : error;
}

function showBusy(busy) {
  byId("answer").classList.remove("estimating");
  byId("answer").setAttribute("aria-busy", busy);
  byId("glance").classList.toggle("waiting", busy);
}

export class Answer {
  #latest = new Latest();
  #shown = null;
  #asked = "";
  #mistakes = [];
  #soFar = 0; // the sessions in the estimate on view

  /** `settled(answer or null)` is called whenever the figures start or stop being those of the work in hand. */
  constructor(settled) {
    this.settled = settled;
    addEventListener("resize", () => this.#shown && this.#charts());
  }

  /** Ask again, if the work has changed in a way that needs a new answer. */
  refresh() {
    const asked = JSON.stringify(question());
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#latest.drop();
    this.settled(null);
    showBusy(true);
    byId("command").textContent = "The command comes with the last figures.";
    this.#ask();
  }

  /** Put the last answer's mistakes beside their fields, which move when another stage is opened. */
  markMistakes() {
    if (this.#mistakes.some(({ field }) => byId("more").contains(byId(`field-${field}`)))) byId("more").open = true;
    if (this.#mistakes.length) showErrors("odds", new Refusal(this.#mistakes.map(located)), "answer");
    else clearErrors("odds");
  }

  #revealMistake() {
    const stage = stageOf(this.#mistakes[0]);
    if (work.draft.stages?.[stage]) showStage(stage);
    revealError("odds");
    document.querySelector("[aria-invalid]")?.focus();
  }

  async #ask() {
    clearErrors("odds-request");
    this.#soFar = 0;
    if (!work.builtIn && work.draft.bets?.length === 0) return this.#finish(spoken("Put a chip on the felt to see its odds."));
    try {
      this.#shown = await this.#latest.ask("analyze", question(), (estimate) => this.#showEstimate(estimate));
    } catch (refused) {
      if (!refused.errors[0].field) this.#asked = ""; // it may go through another time
      if (refused.unanswered) showErrors("odds-request", refused, "answer", () => this.refresh());
      if (refused.unanswered) return this.#finish("There are no odds until wagerlab answers.");
      return this.#finish(refused.errors[0].field ? "There are no odds until what is marked is put right." : "There are no odds for this.", refused.errors);
    }
    this.#draw();
    this.#finish("");
    byId("command").textContent = this.#shown.command;
    this.settled(this.#shown);
  }

  /** An estimate shows at once, but the answer stays busy until the last figures come. */
  #showEstimate(estimate) {
    if (estimate.so_far <= this.#soFar) return;
    this.#shown = estimate;
    this.#draw();
    this.#finish("");
    this.#soFar = estimate.so_far;
    byId("name").placeholder = estimate.name;
    byId("answer").setAttribute("aria-busy", true);
    byId("answer").classList.add("estimating");
  }

  #finish(trouble, mistakes = []) {
    this.#mistakes = mistakes;
    this.markMistakes();
    showBusy(false);
    byId("answer").classList.toggle("stale", !!trouble);
    byId("stale").hidden = !trouble;
    const [words, onclick] = mistakes[0]?.field ? ["Show me", () => this.#revealMistake()] : ["Try again", () => this.refresh()];
    fill(byId("stale"), trouble, mistakes.length > 0 && h("button", { onclick }, words));
    if (trouble) fill(byId("glance"), trouble);
    if (trouble) byId("command").textContent = "There is no command while there are no odds.";
  }

  #draw() {
    const { figures, headline, endings, averages, method, verdict, how, best, notes, assumptions, so_far } = this.#shown;
    const row = (name, key) => h("li", {}, key, h("span", {}, figures[name].label), h("b", { "data-figure": name }, withRange(figures[name])));
    const label = (name) => (name === "final" ? "Leave with, on average" : figures[name].label);
    byId("method").textContent = so_far ? `${so_far.toLocaleString("en")} sessions so far` : METHODS[method];
    fill(byId("verdict"), verdict.map((text) => h("p", {}, text)));
    fill(byId("notes"), notes.map((note) => h("p", { class: "note" }, note)));
    fill(byId("headline"), headline.map((name, at) => tile(label(name), figures[name].text, { note: figures[name].range, id: `headline-${name}`, tone: TONES[at] })));
    fill(byId("glance"), headline.map((name) => h("span", {}, h("small", {}, label(name)), (["exact", "computed"].includes(method) ? "" : "≈ ") + figures[name].text)));
    fill(byId("endings"), endingsBar(this.#shown), h("ul", { class: "rows" }, endings.map((name) => row(name, h("i", { class: name })))));
    fill(
      byId("small-print"),
      h("h3", {}, "On average"),
      h("ul", { class: "rows" }, averages.map((name) => row(name))),
      [...best, how].map(quietly),
      assumptions.length > 0 && [h("h3", {}, "Assumptions"), assumptions.map(quietly)],
    );
    this.#charts();
  }

  #charts() {
    const { fan, visits } = this.#shown;
    byId("fan").style.visibility = fan ? "" : "hidden"; // an early estimate has none, and the last one is another answer's
    if (fan) fanChart(byId("fan"), this.#shown);
    byId("visits-part").hidden = !visits;
    if (visits) visitsChart(byId("visits"), visits);
    finalChart(byId("final"), this.#shown);
  }
}
