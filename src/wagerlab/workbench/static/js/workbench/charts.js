// Charts of the service's numbers, drawn at the width that they are given.

import { fill, h, svg } from "../dom.js";
import { spoken } from "./words.js";

const [LEAST_LEFT, RIGHT, TOP, BOTTOM] = [46, 12, 16, 22];
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 2 });
const LETTER = 6.3; // pixels, about
const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
const inFull = (n) => (n + 0).toLocaleString("en");

/** Return an amount in short, such as 1.5M, only where that loses none of its digits. */
function amount(n) {
  if (Math.abs(n) >= 1e15) return n.toExponential(1);
  const hundredth = 10 ** (3 * Math.floor(Math.log10(Math.abs(n)) / 3) - 2);
  return Math.abs(n) >= 1e5 && n % hundredth === 0 ? compact.format(n) : inFull(n);
}

/** Return the labels of an axis of amounts: all in short, or all in full. */
const amounts = (values) => values.map(values.some((n) => Math.abs(n) >= 1e5 && amount(n) === inFull(n)) ? inFull : amount);
const widthOf = (labels) => LETTER * Math.max(0, ...labels.map((label) => label.length));

function ticks([low, high], most, least) {
  const rough = Math.max((high - low) / most, least);
  const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(rough))).find((n) => n >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Draw axes, and on them what `marks(x, y)` returns. */
function plot(parent, { label, height, across, up, sayUp = amounts, leastAcross = 1, floor = 0, leastUp = 0.001, legend }, marks) {
  const width = Math.max(parent.clientWidth, 240);
  const share = (value, [low, high]) => (value - low) / (high - low || 1);
  const levels = ticks(up, ticks(up, 4, leastUp).length > 1 ? 4 : 6, leastUp); // one alone gives no scale
  const levelLabels = sayUp(levels);
  const left = Math.max(LEAST_LEFT, widthOf(levelLabels) + 6);
  const marksAcross = (gap) => ticks([Math.max(floor, across[0]), across[1]], (width - left) / gap, leastAcross);
  const places = marksAcross(Math.max(64, widthOf(amounts(marksAcross(64))) + 20));
  const placeLabels = amounts(places);
  const x = (value) => left + share(value, across) * (width - left - RIGHT);
  const y = (value) => height - BOTTOM - share(value, up) * (height - TOP - BOTTOM);
  const axes = [
    levels.map((at, index) => [
      svg("line", { class: "rule", x1: left, x2: width - RIGHT, y1: y(at), y2: y(at) }),
      svg("text", { x: left - 6, y: y(at) + 4, "text-anchor": "end" }, levelLabels[index]),
    ]),
    places.map((at, index) => svg("text", { x: x(at), y: height - 5, "text-anchor": "middle" }, placeLabels[index])),
  ];
  const keys = legend.map(([kind, words]) => h("li", {}, h("i", { class: kind }), words));
  const drawing = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, axes, marks(x, y));
  fill(parent, drawing, h("ul", { class: "legend" }, keys));
}

const trace = (xs, ys, x, y) => xs.map((at, index) => `${x(at).toFixed(1)},${y(ys[index]).toFixed(1)}`);
const line = (kind, points) => svg("polyline", { class: kind, points: points.join(" ") });

export function fanChart(parent, { fan, paths, cut, start, goal }) {
  const { rounds, quantiles } = fan;
  const last = Math.max(1, rounds.at(-1));
  const shown = paths.slice(0, 3).map((path) => ({ ...path, rounds: path.rounds.filter((round) => round <= last) }));
  const drawn = [...quantiles["0.05"], ...quantiles["0.95"], start, ...shown.flatMap((path) => path.bankroll)];
  const up = [Math.min(...drawn), Math.max(...drawn, start + Math.min(1, start / 100))];
  const legend = [["outer", "9 sessions in 10"], ["inner", "Half of them"], ["median", "Median"], ["sample", "Samples"]];
  plot(parent, { label: "The range of the bankroll in each round", height: 190, across: [0, last], up, legend }, (x, y) => {
    const at = (level) => trace(rounds, quantiles[level], x, y);
    const band = (kind, low, high) => svg("polygon", { class: kind, points: [...at(low), ...at(high).reverse()].join(" ") });
    const level = (value, words) => [
      svg("line", { class: "level", x1: x(0), x2: x(last), y1: y(value), y2: y(value) }),
      svg("text", { class: "tag", x: x(last) - 2, y: y(value) + (words === "goal" ? -5 : 12), "text-anchor": "end" }, `${words} ${amount(value)}`),
    ];
    return [
      band("outer", "0.05", "0.95"),
      band("inner", "0.25", "0.75"),
      shown.map((path) => line("sample", trace(path.rounds, path.bankroll, x, y))),
      line("median", at("0.5")),
      level(start, "start"),
      goal && goal <= up[1] && y(start) - y(goal) > 14 && level(goal, "goal"),
    ];
  });
  if (fan.sessions) parent.append(h("p", { class: "quiet" }, `These bands are rough: they come from ${amount(fan.sessions)} sample sessions.`));
  if (cut) parent.append(h("p", { class: "quiet" }, "Some sessions go on after the last round shown."));
}

export function finalChart(parent, { bars: { width, list }, start }) {
  const places = [start, ...list.map((bar) => bar.at)];
  const across = [Math.min(...places) - width, Math.max(...places) + width];
  const up = [0, Math.max(0.001, ...list.map((bar) => bar.chance))];
  const legend = [["behind", "Less than you brought"], ["ahead", "As much or more"]];
  plot(parent, { label: "The chance of each final bankroll", height: 132, across, up, sayUp: (levels) => levels.map(percent.format), leastAcross: 0.01, legend }, (x, y) => [
    list.map(({ at, chance, side, text }) => {
      const [height, full] = [Math.max(y(0) - y(chance), 1), x(width) - x(0)];
      const thick = Math.min(Math.max(full - 1.5, 1), 36);
      return svg("rect", { class: side, x: x(at) - thick / 2, width: thick, y: y(0) - height, height, rx: 1 }, svg("title", {}, text));
    }),
    svg("line", { class: "level", x1: x(start), x2: x(start), y1: y(0), y2: TOP }),
    svg("text", { class: "tag", x: x(start), y: TOP - 5, "text-anchor": "middle" }, "start"),
  ]);
}

export function visitsChart(parent, { curve, caption }) {
  const counts = curve.map(({ visits }) => visits);
  const legend = [["median", "The chance of being ahead in all, by the number of visits"]];
  plot(parent, { label: legend[0][1], height: 150, across: [0, counts.at(-1)], up: [0, 1], sayUp: (levels) => levels.map(percent.format), legend }, (x, y) => {
    const at = (part) => trace(counts, curve.map(({ ahead }) => ahead[part] ?? ahead.value), x, y);
    return [svg("polygon", { class: "inner", points: [...at("low"), ...at("high").reverse()].join(" ") }), line("median", at("value"))];
  });
  parent.append(h("p", { class: "quiet" }, caption));
}

export function courseChart(parent, { spins, net }) {
  const up = [Math.min(0, ...net), Math.max(1, ...net)];
  const legend = [["median", spoken("Won or lost in all, spin by spin")]];
  plot(parent, { label: "The running total", height: 160, across: [0, spins.at(-1) ?? 1], up, legend }, (x, y) => line("median", trace(spins, net, x, y)));
}

/**
 * Draw some figures against the values of a number, as dots with their ranges. `series` has each figure's name, label and
 * mark, and `across` the least and the greatest value. A click calls `choose` with the nearest row.
 */
export function valuesChart(parent, { rows, across, now, series, isChance }, choose) {
  const ends = rows.flatMap(({ figures }) => series.flatMap(([name]) => [figures[name].low ?? 0, figures[name].high ?? 0, figures[name].value ?? 0]));
  const up = isChance ? [0, 1] : [Math.min(0, ...ends), Math.max(0.01, ...ends)];
  const margin = (across[1] - across[0] || 1) / 20;
  const axes = { across: [across[0] - margin, across[1] + margin], up, floor: Math.min(0, across[0]), leastAcross: rows.every(({ at }) => at % 1 === 0) ? 1 : 0.01 };
  const says = isChance ? { sayUp: (levels) => levels.map(percent.format) } : { leastUp: 0.01 };
  const legend = series.map(([, label, mark]) => [mark, label]);
  plot(parent, { label: `${series.map(([, label]) => label).join(", ")} at each value`, height: 170, ...axes, ...says, legend }, (x, y) => {
    const drawn = ([name, , mark]) => {
      const known = rows.filter(({ figures }) => figures[name].value !== null).map(({ at, figures }) => ({ at, ...figures[name] }));
      const dot = ({ at, value, low, high }) => [line(`${mark} range`, trace([at, at], [low ?? value, high ?? value], x, y)), svg("circle", { class: mark, cx: x(at), cy: y(value), r: 3 })];
      return [line(mark, trace(known.map(({ at }) => at), known.map(({ value }) => value), x, y)), ...known.flatMap(dot)];
    };
    const edge = (row, other, end) => x(other ? (row.at + other.at) / 2 : row.at + end);
    const column = (row, at) => {
      const [left, right] = [edge(row, rows[at - 1], -margin), edge(row, rows[at + 1], margin)];
      return svg("rect", { class: "choice", x: left, width: right - left, y: TOP, height: y(up[0]) - TOP, onclick: () => choose(row) }, svg("title", {}, `Use ${row.text}`));
    };
    const here = now && [svg("line", { class: "level", x1: x(now.at), x2: x(now.at), y1: y(up[0]), y2: TOP }), svg("text", { class: "tag", x: x(now.at), y: TOP - 5, "text-anchor": "middle" }, "now")];
    return [here, ...series.map(drawn), rows.map(column)];
  });
}

/** Return one bar split among the endings. */
export const endingsBar = ({ endings, figures }) =>
  h(
    "div",
    { class: "split", role: "img", "aria-label": endings.map((name) => `${figures[name].label} ${figures[name].text}`).join(", ") },
    endings.map((name) => h("i", { class: name, style: `flex-grow:${1000 * figures[name].value}` })),
  );
