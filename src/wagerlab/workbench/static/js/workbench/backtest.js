// The work in hand played over a file of recorded spins. A file is kept over a reload once it has been read,
// so one that is refused or doubted never takes the place of one that does. It is played only in the game that it
// was chosen for, since roulette's numbers would also pass for multipliers.

import { Latest, upload } from "../api.js";
import { catalog, gameOf } from "../catalog.js";
import { byId, fill, h, markup, redraw } from "../dom.js";
import { attempt, attemptInView, clearErrors } from "../errors.js";
import { selectField, textField } from "../fields.js";
import { saveLarge } from "../saved.js";
import { courseChart } from "./charts.js";
import { chosenGame } from "./game.js";
import { remember } from "./history.js";
import { spoken } from "./words.js";
import { question, work } from "./work.js";

const isForThisGame = (spins) => !!spins && (spins.game ?? "") === chosenGame();

/** Return what a file of the game's results holds. */
function expected() {
  const { has_point, any_multiple, table } = gameOf(work);
  if (has_point || work.game === "craps") return "Both dice, as in 3-4, or their totals. ";
  if (any_multiple) return "Multipliers, such as 2.35x. ";
  return work.game ? `The names of results, such as ${table ? table.results.slice(0, 2).map(([name]) => name).join(" and ") : "win and lose"}. ` : "";
}

export class Backtest {
  #latest = new Latest();
  #spins; // the `file` in hand, its `reading` and its `game`, or null
  #kept;
  #chosen = null; // the spins that were just chosen, until their verdict has been brought into view
  #drawChart = null;

  constructor(kept) {
    this.#spins = this.#kept = kept;
    addEventListener("resize", () => this.#drawChart?.());
  }

  use(file) {
    byId("choose-spins").scrollIntoView({ block: "center" });
    return attemptInView("spins-file", "spins", async () => remember(this.#set((this.#chosen = { file: await upload(file, catalog.most_upload), reading: {}, game: chosenGame() }))));
  }

  /** Drop what is shown, which is no longer of the work in hand. */
  drop() {
    this.#latest.drop();
    clearErrors("spins");
    fill(byId("backtest"));
  }

  run() {
    this.drop();
    const spins = this.#spins;
    if (!isForThisGame(spins)) return;
    const shown = byId("backtest");
    fill(shown, h("p", { class: "quiet" }, `Playing over ${spins.file.name}…`));
    const play = async () => {
      const answer = await this.#latest.ask("backtest", { ...question(), file: spins.file, reading: spins.reading }).catch((refused) => {
        fill(shown);
        for (const error of refused.errors) error.field = `spins.${error.field}`;
        throw refused;
      });
      if (!answer.doubted || !this.#kept || this.#kept.file === spins.file) await this.#keep(spins);
      if (spins !== this.#spins) return;
      const chart = h("div");
      fill(shown, markup(answer.verdict), chart, markup(answer.details));
      this.#drawChart = () => courseChart(chart, answer.course);
      this.#drawChart();
      if (spins === this.#chosen) shown.firstChild.scrollIntoView({ block: "nearest" });
      this.#chosen = null;
    };
    attempt("spins", "spins", play, () => this.run());
  }

  /** Take other spins in hand, and return the step that goes back. */
  #set(spins) {
    const before = this.#spins;
    this.#spins = spins;
    if (!spins || !this.#kept) this.#keep(spins);
    clearErrors("spins-file");
    this.draw();
    this.run();
    return () => this.#set(before);
  }

  async #keep(spins) {
    if (spins === this.#kept) return;
    this.#kept = spins;
    this.draw();
    await saveLarge("spins", spins);
  }

  /** Draw the card in the words of the game, with the controls for reading its file. */
  draw() {
    byId("backtest-title").textContent = spoken("Backtest on recorded spins");
    const other = this.#spins && !isForThisGame(this.#spins) && ` ${this.#spins.file.name} is kept for another game, until you choose one for this.`;
    redraw(byId("choose-spins"), spoken("Drop a file of spins here, or choose one"), h("small", {}, expected(), "Text, CSV, JSON or a spreadsheet.", other));
    byId("reading").hidden = !isForThisGame(this.#spins);
    if (byId("reading").hidden) return;
    const { file, reading, game } = this.#spins;
    const set = (key) => (text) => this.#set({ file, game, reading: { ...reading, [key]: text.trim() || undefined } });
    const { labels, menus } = catalog;
    const earlier = this.#kept?.file !== file && this.#kept;
    redraw(
      byId("reading"),
      textField("spins.column", labels.column, reading.column, set("column"), { placeholder: "find it" }),
      textField("spins.sheet", labels.sheet, reading.sheet, set("sheet"), { placeholder: "find it" }),
      !game && textField("spins.double_zero", labels.double_zero, reading.double_zero, set("double_zero"), { placeholder: "00" }),
      selectField("spins.newest_first", labels.newest_first, reading.newest_first, set("newest_first"), menus.newest_first),
      !game && selectField("spins.wheel", "Their wheel", reading.wheel, set("wheel"), [["", "Find it"], ...menus.wheel]),
      earlier
        ? h("button", { id: "earlier-spins", onclick: () => remember(this.#set(earlier)) }, `Back to ${earlier.file.name}`)
        : h("button", { id: "forget-spins", onclick: () => remember(this.#set(null), `Forgot ${file.name}.`) }, spoken("Forget the spins")),
    );
  }
}
