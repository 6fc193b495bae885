// The system's bets: on the felt, and as a list that also takes bets by name.

import { Latest } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { attempt } from "../errors.js";
import { Board, wheelNamed } from "../felt/board.js";
import { typed } from "../fields.js";
import { currentStage, edit, type, work } from "./work.js";

const EMPTY = { chips: [], nets: {} };

export class Chips {
  #latest = new Latest();
  #asked = "";
  #positions = new Map(); // the position of each bet that a file spells its own way
  #total = h("p", { class: "caption total" });

  constructor(catalog) {
    this.catalog = catalog;
    this.board = new Board(byId("board"), {
      chips: [1, 2, 5, 10],
      place: (bet, units) => this.#place(bet, units),
      remove: (bet) => this.#change((bets) => bets.filter((entry) => !this.#isOn(entry, bet))),
      help: "Click a number, an edge or a corner. Chips count in units.",
    });
  }

  /** Show the felt as the server lays it. */
  refresh() {
    const bets = this.#bets();
    const { wheel = this.catalog.defaults.wheel, zero_rule, unit } = work.options;
    const layout = { bets, options: { wheel, zero_rule, unit } };
    if (this.#asked === JSON.stringify(layout)) return;
    this.#asked = JSON.stringify(layout);
    const asked = this.#latest.ask("felt", layout);
    attempt("felt", "bets", async () => {
      const laid = await asked.catch((refused) => refused);
      const drawn = await wheelNamed(wheel);
      if (wheel !== (work.options.wheel ?? this.catalog.defaults.wheel)) return;
      this.board.show(drawn, laid.chips ? laid : EMPTY);
      this.#total.textContent = "";
      if (!laid.chips) {
        this.#asked = "";
        throw laid;
      }
      bets.forEach(([name], index) => this.#positions.set(name, laid.positions[index]));
      const staked = laid.chips.length ? `The list is in units, the felt in money: ${laid.stake} in all at a stake of 1. Each number shows what you net if it hits.` : "";
      this.#total.textContent = staked + (laid.follows ? " Bets that follow the ball are not shown on the felt." : "");
    });
  }

  draw() {
    const entry = (bet, index) =>
      h(
        "li",
        {},
        h("input", { id: `units-${index}`, value: String(bet[1]), readonly: !!work.builtIn, inputmode: "decimal", "aria-label": `Units on ${bet[0]}`, oninput: ({ target }) => type(() => (this.#own()[index][1] = typed(target.value) ?? "")) }),
        h("span", {}, bet[0]),
        !work.builtIn && h("button", { "aria-label": `Remove ${bet[0]}`, onclick: () => this.#change((bets) => bets.filter((_, at) => at !== index)) }, "✕"),
      );
    const onsubmit = (event) => {
      event.preventDefault();
      const name = byId("named").value.trim();
      if (name) this.#place(name, 1);
    };
    const suggestions = [...this.catalog.following, "finale 7", "neighbours 17 2"].map((value) => h("option", { value }));
    const tools = [
      h("form", { onsubmit }, h("input", { id: "named", list: "names", maxlength: 100, placeholder: "Add a bet by name", "aria-label": "Add a bet by name" }), h("datalist", { id: "names" }, suggestions)),
      h("button", { id: "clear", onclick: () => this.#change(() => []) }, "Clear"),
    ];
    const fixed = h("p", { class: "caption" }, "This built-in chooses its own bets. To place yours, pick a progression.");
    byId("board").inert = !!work.builtIn;
    fill(byId("bets"), h("div", { class: "actions" }, h("ul", { class: "placed" }, this.#bets().map(entry)), work.builtIn ? fixed : tools), this.#total);
  }

  #bets() {
    if (work.builtIn) return this.catalog.systems.find(({ name }) => name === work.builtIn)?.bets ?? [];
    return (currentStage() ?? work.draft).bets ?? [[work.options.on || this.catalog.defaults.on, 1]];
  }

  #own(bets = this.#bets()) {
    return ((currentStage() ?? work.draft).bets = bets);
  }

  #change(change) {
    edit(() => this.#own(change(this.#bets())));
  }

  #isOn([name], bet) {
    return name === bet || this.#positions.get(name) === bet;
  }

  #place(bet, units) {
    this.#change((bets) => {
      const there = bets.find((entry) => this.#isOn(entry, bet));
      if (there) there[1] = Number(((Number(there[1]) || 0) + units).toFixed(2));
      return there ? bets : [...bets, [bet, units]];
    });
  }
}
