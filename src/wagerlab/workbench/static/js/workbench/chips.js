// The system's bets: on the felt, and as a list that also takes bets by name.

import { readAmounts, typed } from "../amounts.js";
import { Latest } from "../api.js";
import { catalog, gameOf } from "../catalog.js";
import { byId, h, redraw } from "../dom.js";
import { attempt } from "../errors.js";
import { Board, wheelNamed } from "../felt/board.js";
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

  /** Resolve with the `table` that an answer has brought, or else with the service's account of the wheel. */
  async wheel({ table } = {}) {
    return table ?? wheelNamed(work.options.wheel ?? catalog.defaults.wheel);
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
    const { game, options: all } = question();
    const options = Object.fromEntries(["wheel", "zero_rule", "unit", ...gameOf(work).rules.map(({ field }) => field)].map((name) => [name, all[name]]));
    const { counters, picks } = work.builtIn ? {} : work.draft;
    const layout = JSON.stringify({ bets: shownBets(), counters, picks, game, options });
    if (this.#asked === layout) return;
    this.#asked = layout;
    const lay = () =>
      this.#lay(layout).catch((refused) => {
        this.#asked = "";
        if (!/^(game|counters|picks)/.test(refused.errors[0].field) && !gameOf(work).rules.some(({ field }) => field === refused.errors[0].field)) throw refused; // those are marked where they stand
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
    const drawn = await this.wheel(laid);
    this.#laidOnce = true;
    if (this.#asked !== layout) return;
    if (!this.board.choose) this.board.show(drawn, laid);
    this.laidOut(drawn);
    const house = drawn.setup.house_words?.join("; ");
    redraw(byId("house-words"), house && [`${house[0].toUpperCase()}${house.slice(1)}. `, h("a", { href: "#house" }, "Change this")]);
    bets.forEach(([name], index) => this.#positions.set(name, laid.positions[index]));
    this.#refused = new Set(laid.refused.map((index) => JSON.stringify(bets[index])));
    this.#draw();
    const nets = drawn.totals ? "Each chip goes down whenever it can: watch it play to see when." : `Each ${work.game ? "result" : "number"} shows what you net if it ${work.game ? "comes" : "hits"}.`;
    const staked = laid.chips.length ? `The list is in units, ${money}${drawn.totals ? "" : `: ${laid.stake} in all`} at a stake of 1. ${nets}` : "";
    const leftOff = [laid.follows && !drawn.totals && " The felt shows the first spin, and some bets change with the spins: watch it play to see them.", laid.refused.length && " The bets marked ! are left off the felt."];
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
        typeof unitsOf(bet[1]) === "object" ? h("a", { href: `#chip-${index}`, title: "Its size is set under Rules" }, "varies") : h("input", { id: `units-${index}`, value: String(unitsOf(bet[1])), readonly: !!work.builtIn, inputmode: "decimal", "data-amount": "amount", "aria-label": `Units on ${bet[0]}`, onchange: ({ target }) => edit(() => (ownBets()[index][1] = withUnits(bet[1], typed(target.value) ?? ""))) }),
        h("span", {}, bet[0]),
        bet[1]?.if && h("a", { class: "when", href: `#chip-${index}`, title: "Its condition is under Rules" }, "at times"),
        !work.builtIn && h("button", { "aria-label": `Remove ${bet[0]}`, onclick: () => this.#change((bets) => bets.filter((_, at) => at !== index)) }, "✕"),
      );
    const onsubmit = (event) => {
      event.preventDefault();
      const name = byId("named").value.trim();
      byId("named").value = "";
      if (name) this.#place(name, 1);
    };
    const { bets, has_point, any_multiple } = gameOf(work);
    const unmarked = has_point ? ["inside", "across"] : any_multiple ? ["2.5x", "49.5%"] : work.game ? [] : [...catalog.following, "finale 7", "neighbours 17 2"];
    const prompt = any_multiple ? "Add 2.5x or 49.5%" : "Add a bet by name";
    const suggestions = [...picks(), ...aroundPicks(picks()), ...unmarked].map((value) => h("option", { value }));
    const tools = [
      bets?.length !== 1 && h("form", { onsubmit }, h("input", { id: "named", list: "names", maxlength: 100, placeholder: prompt, "aria-label": "Add a bet by name" }), h("datalist", { id: "names" }, suggestions), h("button", { id: "add-named" }, "Add")),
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
