// Watch it play: one session on the felt, a spin at a time. Only what came is kept here. The service plays the
// session again for each step, so after an edit the changed system meets the same spins.

import { Latest } from "../api.js";
import { byId, h, redraw } from "../dom.js";
import { attempt, clearErrors } from "../errors.js";
import { drawDice } from "../felt/craps.js";
import { spoken } from "./words.js";
import { question, work } from "./work.js";

const MOST_SPINS = 2_000;
const NO_CHIPS = { chips: [], nets: {} };

export class Watch {
  #latest = new Latest();
  #session = null; // its `seed`, and its `spins`: each a chosen result, or null for a random one
  #shown = null;
  #asked = "";
  #systemId = null;

  constructor(chips) {
    this.chips = chips;
  }

  toggle() {
    this.#session = this.#session ? null : { seed: 1, spins: [] };
    this.#shown = null;
    this.#systemId = work.id;
    byId("watch-toggle").setAttribute("aria-pressed", !!this.#session);
    byId("watch-toggle").textContent = this.#session ? "Stop watching" : "Watch it play";
    byId("watch").hidden = byId("watch-log").hidden = !this.#session;
    this.chips.lend(this.#session && ((pocket) => this.#play([pocket])));
    this.refresh();
  }

  /** Play the session again, if it or the system has changed. */
  refresh() {
    if (this.#session && work.id !== this.#systemId) return this.toggle();
    const asked = this.#session ? JSON.stringify({ ...question(), ...this.#session }) : "";
    if (asked === this.#asked) return;
    this.#asked = asked;
    this.#latest.drop();
    clearErrors("watch");
    if (!asked) return redraw(byId("watch-glance"));
    this.#draw();
    const ask = async () => {
      const shown = await this.#latest.ask("watch", JSON.parse(asked)).catch((refused) => {
        for (const error of refused.errors) error.field = "watch";
        this.#asked = "";
        this.#show(this.chips.board.shown, null);
        throw refused;
      });
      const wheel = await this.chips.wheel(shown);
      if (asked === this.#asked) this.#show(wheel, shown);
    };
    attempt("watch", "watch", ask, () => this.refresh());
  }

  #show(wheel, shown) {
    this.#shown = shown && { ...shown, results: wheel.results?.map(({ result }) => result) ?? wheel.pockets.map(({ pocket }) => pocket).sort((a, b) => a - b) };
    if (wheel) this.chips.board.show(wheel, { ...(shown?.next?.laid ?? NO_CHIPS), point: shown?.next?.point });
    this.chips.board.mark(shown?.rounds.at(-1)?.pocket);
    this.#draw();
  }

  #play(spins) {
    if (this.#shown?.ended) return;
    this.#session.spins = [...this.#session.spins, ...spins].slice(0, MOST_SPINS);
    this.refresh();
  }

  #back() {
    const { spins } = this.#session;
    spins.length = Math.max(0, Math.min(spins.length, this.#shown?.ended ? this.#shown.played : Infinity) - 1);
    this.refresh();
  }

  #anew() {
    this.#session = { seed: this.#session.seed + 1, spins: [] };
    this.refresh();
  }

  #draw() {
    const { played, bankroll, counters = {}, rounds = [], next, ended, roll_out, results = [] } = this.#shown ?? {};
    const over = !next || played >= MOST_SPINS;
    const button = (id, words, onclick, disabled, kind) => h("button", { id, onclick, disabled, class: kind }, words);
    const choose = ({ target }) => this.#play([target.value]);
    const choices = [h("option", { value: "", selected: true, disabled: true }, "Choose what comes"), results.map((result) => h("option", {}, result))];
    const figure = ([name, value]) => h("li", {}, name.includes(" of ") ? `${name}: ` : `${name} `, h("b", {}, value));
    const last = rounds.at(-1);
    const outcome = () => (last ? [spoken(`Spin ${last.round}: `), came(last), ` nets ${last.net}. `] : spoken("No spin yet. "));
    const coming = next ? `Next: ${next.bets}. ${next.remarks.join(" ")}` : `The session is over. ${ended}`;
    const point = next?.point == null ? [] : [["Point", next.point || "off"]];
    redraw(
      byId("watch"),
      h(
        "div",
        { class: "actions" },
        button("watch-spin", work.game ? spoken("Next spin") : "Spin", () => this.#play([null]), over, "primary"),
        button("watch-ten", spoken("10 spins"), () => this.#play(Array(10).fill(null)), over),
        h("select", { id: "watch-choose", "aria-label": "Choose what comes next", onchange: choose, disabled: over }, choices),
        button("watch-back", "Back", () => this.#back(), !this.#session.spins.length),
        button("watch-anew", "New session", () => this.#anew()),
      ),
      this.#shown && [
        h("ul", { class: "standing" }, [["Bankroll", bankroll], ...point, ...(next?.stage ? [["Stage", next.stage]] : []), ...Object.entries(counters)].map(figure)),
        h("p", { id: "watch-last", role: "status" }, outcome(), h("strong", {}, last?.followed.join(" "))),
        h("p", { id: "watch-next" }, coming),
        roll_out && rolledOut(roll_out, bankroll),
      ],
    );
    // On a narrow screen the felt is taller than the window, so the gist stays in view at its foot.
    redraw(byId("watch-glance"), this.#shown && [outcome(), `Bankroll ${bankroll}.`, h("small", {}, roll_out && `The roll-out nets ${roll_out.net}. `, point.map(([, number]) => `Point ${number}. `), `${coming} `, h("strong", {}, last?.followed.join(" ")))]);
    byId("watch-log").firstChild.textContent = spoken("The spins so far");
    redraw(byId("watch-rounds"), rounds.toReversed().map(logLine));
  }
}

const came = ({ pocket, colour, dice }) => h("span", {}, dice && drawDice(dice), h("b", { class: `came ${colour ?? "outside"}`, title: colour }, pocket));

const rolledOut = ({ bets, rolls, net }, bankroll) =>
  h("p", { id: "watch-roll-out" }, `Bets with a point cannot be taken down, so the dice go on for ${bets}: `, rolls.map(drawDice), ` That nets ${net}, leaving ${bankroll}.`);

const logLine = (row) =>
  h("li", { value: row.round }, came(row), ` with ${row.bets}: ${row.net}, leaving ${row.bankroll}. `, h("strong", {}, row.followed.join(" ")));
