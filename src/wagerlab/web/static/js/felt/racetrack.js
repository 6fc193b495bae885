// The pockets in the wheel's order, for neighbour bets, around the wheel's sectors.

import { svg } from "../dom.js";

const SECTORS = { tiers: [0, 0.3], orphelins: [0.3, 0.54], voisins: [0.54, 0.82], "jeu zero": [0.82, 1] };
const TURN = 2; // pockets by which the zero is past the end, so that each sector faces its numbers

/** Return the drawing. A number's bet is `neighbours N`, for the board to complete. */
export function racetrack(wheel, upright) {
  const [straight, outer, inner] = upright ? [430, 100, 56] : [560, 58, 30];
  const bend = (Math.PI * (outer + inner)) / 2;
  const lap = 2 * (straight + bend);
  const place = (x, y) => (upright ? [-y, x] : [x, y]);
  const at = (pockets, radius) => {
    const run = (((pockets + TURN) / wheel.pockets.length) * lap + bend / 2) % lap;
    const side = run < lap / 2 ? 1 : -1;
    const half = run % (lap / 2);
    const angle = (Math.min(half / bend, 1) - 0.5) * Math.PI;
    const x = straight / 2 + radius * Math.cos(angle) - Math.max(0, half - bend);
    return place(side * x, side * radius * Math.sin(angle));
  };
  const cell = (bet, colour, points, [x, y], words, pocket) =>
    svg(
      "g",
      { class: `area ${colour}`, "data-bet": bet, "data-pocket": pocket, "aria-label": bet },
      svg("polygon", { points: points.join(" ") }),
      svg("text", { x, y }, words),
    );
  const steps = [-0.5, -0.25, 0, 0.25, 0.5];
  const numbers = wheel.pockets.map(({ pocket, colour }, index) => {
    const outline = [...steps.map((s) => at(index + s, outer)), ...steps.map((s) => at(index - s, inner))];
    return cell(`neighbours ${pocket}`, colour, outline, at(index, (outer + inner) / 2), pocket, pocket);
  });
  const sectors = wheel.call_bets
    .filter(({ kind }) => kind === "sector")
    .map(({ name }) => {
      const [from, to] = SECTORS[name].map((share) => (share - 0.5) * (straight + 2 * inner));
      const outline = [place(from, -inner), place(to, -inner), place(to, inner), place(from, inner)];
      return cell(name, "outside", outline, place((from + to) / 2, 0), name);
    });
  const [x, y] = place(straight / 2 + outer + 2, outer + 2).map(Math.abs);
  const label = "The racetrack, for call bets. Arrow keys move, and Enter puts the chips down.";
  return svg("svg", { class: "track", viewBox: `${-x} ${-y} ${2 * x} ${2 * y}`, role: "group", "aria-label": label }, numbers.slice(0, 1), sectors, numbers);
}
