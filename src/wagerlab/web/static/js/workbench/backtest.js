// The work in hand played over a file of recorded spins.

import { Latest, upload } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { attempt, clearErrors } from "../errors.js";
import { selectField, textField } from "../fields.js";
import { inWords } from "../options.js";
import { load, save } from "../saved.js";
import { courseChart } from "./charts.js";
import { question } from "./work.js";

const ORDERS = [["", "Find it"], ["false", "Oldest first"], ["true", "Newest first"]];
const MOST_KEPT = 2_000_000; // characters, which leaves the browser's store room for the work

/** Return an element holding the server's HTML, in which all of a user's text is escaped. */
const markup = (html) => Object.assign(h("div"), { innerHTML: html });

export class Backtest {
  #latest = new Latest();
  #spins = load("spins");
  #drawChart = null;

  constructor(catalog) {
    this.catalog = catalog;
    this.#drawReading();
    addEventListener("resize", () => this.#drawChart?.());
  }

  use(file) {
    byId("choose-spins").scrollIntoView({ block: "nearest" });
    return attempt("spins", "spins", async () => this.#set({ file: await upload(file, this.catalog.most_upload), reading: {} }));
  }

  /** Drop what is shown, which is no longer of the work in hand. */
  drop() {
    this.#latest.drop();
    clearErrors("spins");
    fill(byId("backtest"));
  }

  run() {
    this.drop();
    if (!this.#spins) return;
    const shown = byId("backtest");
    fill(shown, h("p", { class: "quiet" }, `Playing over ${this.#spins.file.name}…`));
    attempt("spins", "spins", async () => {
      const answer = await this.#latest.ask("backtest", { ...question(), ...this.#spins }).catch((refused) => {
        fill(shown);
        for (const error of refused.errors) error.field = `spins.${error.field}`;
        throw refused;
      });
      const chart = h("div");
      fill(shown, markup(answer.verdict), chart, markup(answer.details));
      this.#drawChart = () => courseChart(chart, answer.course);
      this.#drawChart();
    });
  }

  #set(spins) {
    this.#spins = spins;
    this.#drawReading();
    this.#keepAndRun();
  }

  #keepAndRun() {
    save("spins", this.#spins?.file.content.length < MOST_KEPT ? this.#spins : null);
    this.run();
  }

  #drawReading() {
    byId("reading").hidden = !this.#spins;
    if (!this.#spins) return;
    const { reading } = this.#spins;
    const set = (key) => (text) => {
      reading[key] = text.trim() || undefined;
      this.#keepAndRun();
    };
    const wheels = [["", "Find it"], ...this.catalog.choices.wheel.map((name) => [name, inWords(name)])];
    fill(
      byId("reading"),
      textField("spins.column", "Column", reading.column, set("column"), "find it"),
      textField("spins.sheet", "Sheet", reading.sheet, set("sheet"), "find it"),
      textField("spins.double_zero", "00 is written as", reading.double_zero, set("double_zero"), "00"),
      selectField("spins.newest_first", "Order", reading.newest_first, set("newest_first"), ORDERS),
      selectField("spins.wheel", "Their wheel", reading.wheel, set("wheel"), wheels),
      h("button", { onclick: () => this.#set(null) }, "Forget the spins"),
    );
  }
}
