// The system's bets: on the felt, and as a list that also takes bets by name.

import { readAmounts, typed } from "../amounts.js";
import { Latest } from "../api.js";
import { catalog } from "../catalog.js";
import { byId, h, redraw } from "../dom.js";
import { attempt } from "../errors.js";
import { Board, payTableFor, wheelNamed } from "../felt/board.js";
import { aroundPicks } from "./rules/bets.js";
import { unitsOf, withUnits } from "./rules/chip.js";
import { picks } from "./rules/names.js";
import { spoken } from "./words.js";
import { edit, ownBets, question, shownBets, work } from "./work.js";

export class Chips {
  #latest = new Latest();
  #asked = "";
  #laidOnce = false;
  #positions = new Map(); // the position of each bet that a file spells its own way
  #refused = new Set(); // the bets that cannot be laid, as JSON

  /** `laidOut(wheel)` is called with the service's account of the wheel, each time that the felt is shown. */
  constructor(laidOut) {
    this.laidOut = laidOut;
    this.board = new Board(byId("board"), {
      chips: [1, 2, 5, 10],
      place: (bet, units) => this.#place(bet, units),
      remove: (bet) => this.#change((bets) => bets.filter((entry) => !this.#isOn(entry, bet))),
      help: "Click a number, an edge or a corner. Chips count in units.",
    });
  }

  /** Resolve with the service's account of the wheel or the pay table. */
  wheel() {
    return work.game ? payTableFor(work.game) : wheelNamed(work.options.wheel ?? catalog.defaults.wheel);
  }

  /** Leave the felt to someone else, who is told each result that is clicked. With null, take it back. */
  lend(choose) {
    this.board.letChoose(choose);
    byId("board").parentNode.classList.toggle("watching", !!choose);
    this.#asked = "";
    this.refresh();
  }

  /** Draw the list, and show the felt as the service lays it. */
  refresh() {
    this.#draw();
    const { game, options: { wheel, zero_rule, unit } } = question();
    const { counters, picks } = work.builtIn ? {} : work.draft;
    const layout = JSON.stringify({ bets: shownBets(), counters, picks, game, options: { wheel, zero_rule, unit } });
    if (this.#asked === layout) return;
    this.#asked = layout;
    const lay = () =>
      this.#lay(layout).catch((refused) => {
        this.#asked = "";
        if (!/^(game|counters|picks)/.test(refused.errors[0].field)) throw refused; // those are marked where they stand
      });
    attempt("felt", "bets", lay, () => this.refresh());
  }

  async #lay(layout) {
    const asked = JSON.parse(layout);
    const { bets, options } = asked;
    if (!this.#laidOnce && !work.game) this.#sketch(bets, options);
    let money = "the felt in money";
    const laid = await this.#latest.ask("felt", asked).catch((refused) => {
      if (refused.errors[0].field !== "unit") throw refused;
      money = "and so is the felt until “One unit” is put right";
      return this.#latest.ask("felt", { ...asked, options: { ...options, unit: "" } });
    });
    const drawn = await this.wheel();
    this.#laidOnce = true;
    if (this.#asked !== layout) return;
    if (!this.board.choose) this.board.show(drawn, laid);
    this.laidOut(drawn);
    bets.forEach(([name], index) => this.#positions.set(name, laid.positions[index]));
    this.#refused = new Set(laid.refused.map((index) => JSON.stringify(bets[index])));
    this.#draw();
    const staked = laid.chips.length ? `The list is in units, ${money}: ${laid.stake} in all at a stake of 1. Each ${work.game ? "result" : "number"} shows what you net if it hits.` : "";
    const leftOff = [laid.follows && " The felt shows the first spin, and some bets change with the spins: watch it play to see them.", laid.refused.length && " The bets marked ! are left off the felt."];
    byId("total").textContent = spoken(staked + leftOff.filter(Boolean).join(""));
  }

  /** Until the service has started, show the plain chips, so that the felt can be used already. */
  async #sketch(bets, { unit }) {
    const drawn = await this.wheel().catch(() => null);
    const chips = bets.map(([bet, units]) => ({ bet, amount: (units * (unit || catalog.defaults.unit)).toLocaleString("en") }));
    const isPlain = ({ bet, amount }) => amount !== "NaN" && drawn.bets.some(({ name }) => name === bet);
    if (drawn && !this.#laidOnce) this.board.show(drawn, { chips: chips.filter(isPlain), nets: {} });
  }

  #draw() {
    const entry = (bet, index) =>
      h(
        "li",
        { class: this.#refused.has(JSON.stringify(bet)) && "refused" },
        typeof bet[1] === "object" ? h("a", { href: `#chip-${index}`, title: "Its size is set under Rules" }, "varies") : h("input", { id: `units-${index}`, value: String(bet[1]), readonly: !!work.builtIn, inputmode: "decimal", "data-amount": "amount", "aria-label": `Units on ${bet[0]}`, onchange: ({ target }) => edit(() => (ownBets()[index][1] = typed(target.value) ?? "")) }),
        h("span", {}, bet[0]),
        !work.builtIn && h("button", { "aria-label": `Remove ${bet[0]}`, onclick: () => this.#change((bets) => bets.filter((_, at) => at !== index)) }, "✕"),
      );
    const onsubmit = (event) => {
      event.preventDefault();
      const name = byId("named").value.trim();
      byId("named").value = "";
      if (name) this.#place(name, 1);
    };
    const suggestions = [...picks(), ...aroundPicks(picks()), ...(work.game ? [] : [...catalog.following, "finale 7", "neighbours 17 2"])].map((value) => h("option", { value }));
    const tools = [
      h("form", { onsubmit }, h("input", { id: "named", list: "names", maxlength: 100, placeholder: "Add a bet by name", "aria-label": "Add a bet by name" }), h("datalist", { id: "names" }, suggestions), h("button", { id: "add-named" }, "Add")),
      h("button", { id: "clear", onclick: () => this.#change(() => []) }, "Clear"),
    ];
    const fixed = h("p", { class: "caption" }, "This built-in chooses its own bets. To place yours, pick a progression.");
    byId("board").inert = !!work.builtIn && !this.board.choose;
    redraw(byId("bet-list"), h("ul", { class: "placed" }, shownBets().map(entry)), work.builtIn ? fixed : tools);
  }

  #change(change) {
    edit(() => ownBets(change(shownBets())));
  }

  #isOn([name], bet) {
    return name === bet || this.#positions.get(name) === bet;
  }

  async #place(bet, units) {
    const typedUnits = unitsOf(shownBets().find((entry) => this.#isOn(entry, bet))?.[1]);
    const [read] = typeof typedUnits === "string" ? await readAmounts(typedUnits) : [];
    this.#change((bets) => {
      const there = bets.find((entry) => this.#isOn(entry, bet));
      if (!there) return [...bets, [bet, units]];
      const before = unitsOf(there[1]);
      const sum = Number(read ?? before) + units;
      there[1] = withUnits(there[1], Array.isArray(before) || Number.isNaN(sum) ? ["+", before, units] : Number(sum.toFixed(2)));
      return bets;
    });
  }
}
