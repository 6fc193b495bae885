// The stages of a system: a tab for each, and the moves of the one on the felt.

import { byId, fill, h } from "../dom.js";
import { selectField, textField, typed } from "../fields.js";
import { announce, currentStage, edit, type, work } from "./work.js";

const RESULTS = { win: "On a win", loss: "On a loss", push: "On a push" };
const NUMBERS = { multiply: ["Times", "1"], add: ["Plus", "0"], max: ["At most", "any"], after: ["In a row", "1"] };

const allMoves = () => work.draft.stages.flatMap((stage) => Object.keys(RESULTS).flatMap((result) => stage[result] ?? []));
const taken = (name) => work.draft.stages.some((stage) => stage.name === name);

function add() {
  const { stages } = work.draft;
  let number = stages.length + 1;
  while (taken(`stage ${number}`)) number++;
  work.stage = stages.push({ name: `stage ${number}`, bets: [] }) - 1;
}

function remove(stage) {
  work.draft.stages.splice(work.stage, 1);
  work.stage = Math.max(0, work.stage - 1);
  for (const move of allMoves()) if (move.go === stage.name) delete move.go;
}

function nameField(stage) {
  const field = textField("stage-name", "Stage's name", stage.name, () => {});
  field.querySelector("input").addEventListener("change", ({ target }) => {
    const name = target.value.trim();
    if (!name || taken(name)) return void (target.value = stage.name);
    type(() => {
      for (const move of allMoves()) if (move.go === stage.name) move.go = name;
      stage.name = name;
    });
    drawTabs();
    byId("stages").querySelectorAll(`option[value="${work.stage}"]`).forEach((option) => (option.textContent = `Go to ${name}`));
  });
  return field;
}

function moveRow(stage, result, index) {
  const { stages } = work.draft;
  const moves = stage[result] ?? [];
  const move = moves[index] ?? {};
  const key = `stages.${work.stage}.${result}${moves.length > 1 ? `[${index + 1}]` : ""}`;
  const set = (values) => () => ((stage[result] ??= [])[index] = Object.assign(move, values));
  const place = stages.findIndex(({ name }) => name === move.go);
  const going = move.leave || (move.go && place < 0) ? "leave" : place < 0 ? "" : String(place);
  const go = (where) => edit(set({ go: stages[where]?.name, leave: where === "leave" || undefined }));
  const places = [["", "Stay"], ...stages.map(({ name }, at) => [String(at), `Go to ${name}`]), ["leave", "Leave the table"]];
  const another = () => edit(() => (stage[result] = [move, ...moves.slice(1), { after: Math.max(1, ...moves.map(({ after }) => Number(after) || 1)) + 1 }]));
  return h(
    "div",
    { class: "move", role: "group", "aria-label": RESULTS[result], "data-field": key },
    selectField(`${key}.go`, index ? "Or, after a run" : RESULTS[result], going, go, places, "lead"),
    selectField(`${key}.reset`, "Stake", move.reset ? "reset" : "", (word) => edit(set({ reset: word ? true : undefined })), [["", "Keep"], ["reset", "Back to 1"]]),
    Object.entries(NUMBERS).map(([name, [label, usual]]) => textField(`${key}.${name}`, label, move[name], (text) => type(set({ [name]: typed(text) })), usual)),
    index
      ? h("button", { "aria-label": "Remove this move", onclick: () => edit(() => moves.splice(index, 1)) }, "−")
      : h("button", { id: `another-${result}`, "aria-label": "Add a move for a run of these", onclick: another }, "+"),
  );
}

function drawTabs() {
  const select = (index) => () => {
    work.stage = index;
    announce(true);
  };
  const tab = ({ name }, index) => h("button", { id: `stage-${index}`, "aria-pressed": String(index === work.stage), onclick: select(index) }, name);
  fill(byId("stage-tabs"), currentStage() && [work.draft.stages.map(tab), h("button", { id: "add-stage", onclick: () => edit(add) }, "+ Add a stage")]);
}

export function drawStages() {
  const stage = currentStage();
  drawTabs();
  byId("stages").hidden = !stage;
  if (!stage) return fill(byId("stages"));
  const paper = (word) => edit(() => (stage.paper = word ? true : undefined));
  fill(
    byId("stages"),
    h(
      "div",
      { class: "fields" },
      nameField(stage),
      selectField("paper", "Its chips are", stage.paper ? "paper" : "", paper, [["", "Played"], ["paper", "Only watched"]]),
      h("button", { disabled: work.draft.stages.length < 2, onclick: () => edit(() => remove(stage)) }, "Remove stage"),
    ),
    Object.keys(RESULTS).map((result) => (stage[result]?.length ? stage[result] : [{}]).map((_, index) => moveRow(stage, result, index))),
    h("p", { class: "quiet" }, "Play starts in the first stage. The stake multiplies the chips, and goes along from stage to stage."),
  );
}
