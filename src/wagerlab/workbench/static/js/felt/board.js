// The felt, the racetrack and the rack of chips, as the workbench and the game share them.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { crapsTable } from "./craps.js";
import { Felt } from "./felt.js";
import { edgeWords, payTable } from "./pay_table.js";
import { racetrack } from "./racetrack.js";
import { wire } from "./spots.js";

const NARROW = matchMedia("(max-width: 640px)");
const REMOVE = "remove";
const wheels = new Map();

export async function wheelNamed(name) {
  if (!wheels.has(name)) wheels.set(name, await ask("wheel", { name }));
  return wheels.get(name);
}

export class Board {
  choose = null;
  #wheel = null;
  #marked;
  #parts = []; // the felt and the racetrack
  #rack = h("div", { class: "rack", role: "radiogroup", "aria-label": "Chip" });
  #laid = { chips: [], nets: {} };
  #drawings = h("div", { class: "drawings" });
  #caption = h("p", { class: "caption" });
  #eachSide = h("select", { id: "each-side" }, [1, 2, 3, 4].map((n) => h("option", { selected: n === 2 }, n)));

  /** `place(bet, chip)` puts a chip down, `remove(bet)` picks a bet up, and `help` is the idle caption. */
  constructor(element, { chips, place, remove, help }) {
    Object.assign(this, { element, place, remove, help });
    this.offer(chips);
    const calls = h("button", { class: "narrow-only", "aria-pressed": "false", onclick: () => calls.setAttribute("aria-pressed", element.classList.toggle("calling")) }, "Racetrack");
    fill(element, h("div", { class: "tray" }, this.#rack, this.#caption, calls, h("label", { class: "each-side" }, "Neighbours", this.#eachSide)), this.#drawings);
    this.#drawings.addEventListener("click", ({ target }) => {
      const result = target.closest(".pay-table [data-pocket]");
      if (result) this.choose?.(result.dataset.pocket);
    });
    NARROW.addEventListener("change", () => this.#wheel && this.#draw());
  }

  /** Fill the rack with chips of these values, and pick one. */
  offer(chips, picked = chips[0]) {
    const choice = (value, index) =>
      h(
        "label",
        { class: `token token-${value === REMOVE ? REMOVE : index}` },
        h("input", { type: "radio", name: "chip", value, checked: value === picked, "aria-label": value === REMOVE ? "Take chips off" : `Chip of ${value}` }),
        h("span", { "aria-hidden": "true", style: String(value).length > 3 && value !== REMOVE && "font-size:.65rem" }, value === REMOVE ? "✕" : value),
      );
    fill(this.#rack, [...chips, REMOVE].map(choice));
  }

  /** The wheel or the table on view. */
  get shown() {
    return this.#wheel;
  }

  /** Show a wheel or a table, with the chips and nets that the service gave. */
  show(wheel, laid) {
    this.#laid = laid;
    if (wheel !== this.#wheel && JSON.stringify(wheel) !== JSON.stringify(this.#wheel)) {
      this.#wheel = wheel;
      this.#draw();
    }
    for (const part of this.#parts) part.show(laid);
  }

  /** Have a press on a number or a result call `choose` with it. With null, it places a chip again. */
  letChoose(choose) {
    this.choose = choose;
    this.element.classList.toggle("choosing", !!choose);
    this.mark();
    if (this.#wheel) this.#point();
  }

  /** Put the marker on a winning pocket, or take it off. */
  mark(pocket) {
    this.#marked = pocket;
    for (const area of this.#drawings.querySelectorAll("[data-pocket]")) area.classList.toggle("hit", area.dataset.pocket === pocket);
  }

  #draw() {
    this.element.classList.toggle("no-wheel", !!this.#wheel.results);
    this.#parts = this.#wheel.results ? [(this.#wheel.totals ? crapsTable : payTable)(this.#wheel)] : [new Felt(this.#wheel, NARROW.matches), racetrack(this.#wheel, NARROW.matches)];
    for (const part of this.#parts) part.show(this.#laid);
    const drawings = this.#parts.map(({ drawing }) => drawing);
    fill(this.#drawings, drawings);
    for (const drawing of drawings) wire(drawing, (bet, off) => this.#act(this.#complete(bet), off), (bet) => this.#point(bet && this.#complete(bet)));
    this.mark(this.#marked);
    this.#point();
  }

  #complete(bet) {
    return bet.startsWith("neighbours") ? `${bet} ${this.#eachSide.value}` : bet;
  }

  #act(bet, removing) {
    if (this.choose) {
      const wins = ({ result }) => this.#wheel.bets.find(({ name }) => name === bet).covers?.includes(result);
      const likeliest = this.#wheel.results?.filter(wins).sort((a, b) => b.chance - a.chance)[0];
      const result = likeliest?.result ?? this.#wheel.pockets?.find(({ pocket }) => pocket === bet)?.pocket;
      return !removing && result !== undefined && this.choose(result);
    }
    const chip = this.#rack.querySelector(":checked").value;
    if (removing || chip === REMOVE) this.remove(bet);
    else this.place(bet, Number(chip));
  }

  #atCraps(name) {
    if (this.choose) return "These are the chips for the next roll. Click a roll to make it come.";
    const { pays, edge } = this.#wheel.bets.find((bet) => bet.name === name) ?? {};
    return name ? [h("strong", {}, name), ` pays ${pays}, ${edgeWords(edge)}`] : "Click a bet. Chips count in units.";
  }

  #point(name) {
    if (this.#wheel.totals) return fill(this.#caption, this.#atCraps(name));
    if (this.choose) return fill(this.#caption, `These are the next chips. Click a ${this.#wheel.results ? "result to make it come, or a bet to make it win" : "number to make it come"}.`);
    if (this.#wheel.results) return fill(this.#caption, "Click a bet. Chips count in units.");
    const bet = [...this.#wheel.bets, ...this.#wheel.call_bets].find((other) => other.name === name);
    const covers = bet?.covers ?? this.#wheel.neighbours[name] ?? [];
    for (const area of this.#drawings.querySelectorAll("[data-pocket]")) area.classList.toggle("lit", covers.includes(area.dataset.pocket));
    const terms = bet?.pays ? `pays ${bet.pays} to 1` : `covers ${covers.length} numbers`;
    fill(this.#caption, name ? [h("strong", {}, name), ` ${terms}`] : this.help);
  }
}
