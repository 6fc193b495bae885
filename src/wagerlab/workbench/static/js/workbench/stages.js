// The stages of a system: a tab for each, and the moves of the one on the felt.

import { typed } from "../amounts.js";
import { refusal } from "../api.js";
import { byId, h, redraw } from "../dom.js";
import { clearErrors, showErrors } from "../errors.js";
import { AMOUNT, SIGNED_AMOUNT, nameField, selectField, textField } from "../fields.js";
import { describeMove } from "./describe.js";
import { useOf } from "./usage.js";
import { spoken } from "./words.js";
import { RESULTS, announce, currentStage, edit, work } from "./work.js";

const NUMBERS = { multiply: ["Times", "1"], add: ["Plus", "0"], max: ["At most", "any"], min: ["At least", "any"], after: ["In a row", "1"] };
const STAKES = [["", "Carry on"], ["reset", "Back to 1"]];

/** Return all that may go to a stage: the moves, and any rules. */
const allMoves = () => [work.draft, ...work.draft.stages].flatMap((part) => [...Object.keys(RESULTS), "rules"].flatMap((key) => part[key] ?? []));
const taken = (name) => work.draft.stages.some((stage) => stage.name === name);

export function showStage(index) {
  work.stage = index;
  announce();
}

function add() {
  const { stages } = work.draft;
  let number = stages.length + 1;
  while (taken(`stage ${number}`)) number++;
  work.stage = stages.push({ name: `stage ${number}`, bets: [] }) - 1;
}

const refuse = (message, field) => showErrors("stage-name", refusal(message), field);

function remove(stage) {
  const goesThere = (part) => [...Object.keys(RESULTS), "rules"].filter((key) => part[key]?.some(({ go }) => go === stage.name));
  const where = (part) => goesThere(part).map((key) => (RESULTS[key] ? `“${RESULTS[key]}”` : "a rule") + (part === work.draft ? "" : ` in “${part.name}”`));
  const places = [work.draft, ...work.draft.stages].filter((part) => part !== stage).flatMap(where);
  if (places.length) return refuse(`This stage is where ${places.slice(0, 4).join(" and ")} ${places.length > 1 ? "go" : "goes"}. Change that first.`, "stage-head");
  edit(() => {
    work.draft.stages.splice(work.stage, 1);
    work.stage = Math.max(0, work.stage - 1);
  });
}

function rename(stage, name) {
  if (!name || taken(name)) return refuse(`${name ? "Another stage has this name" : "A stage needs a name"}, so it is still “${stage.name}”.`, "stage-name");
  edit(() => {
    for (const move of allMoves()) if (move.go === stage.name) move.go = name;
    stage.name = name;
  });
  return true;
}

/** A move that "+" adds is `unfinished`, and changes nothing, until it is told what to do. */
function moveRow(stage, result, index) {
  const { stages } = work.draft;
  const moves = stage[result] ?? [];
  const move = moves[index] ?? {};
  const isOneOfSeveral = index > 0 || moves.filter(({ unfinished }) => !unfinished).length > 1;
  const key = `stages.${work.stage}.${result}${isOneOfSeveral ? `[${index + 1}]` : ""}`;
  const set = (values) => () => {
    (stage[result] ??= [])[index] = Object.assign(move, values);
    if (!("after" in values)) delete move.unfinished;
  };
  const place = stages.findIndex(({ name }) => name === move.go);
  const going = move.leave || (move.go && place < 0) ? "leave" : place < 0 ? "" : String(place);
  const go = (where) => {
    const startsAfresh = stages[where] && !move.go && !move.multiply && !move.add;
    edit(set({ go: stages[where]?.name, leave: where === "leave" || undefined, ...(startsAfresh && { reset: true }) }));
  };
  const places = [["", "Stay"], ...stages.map(({ name }, at) => [String(at), `Go to ${name}`]), ["leave", "Leave the table"]];
  const longerRun = Math.max(1, ...moves.map(({ after }) => Number(after) || 1)) + 1;
  const another = () => edit(() => (stage[result] = [move, ...moves.slice(1), { after: longerRun, unfinished: true }]));
  const number = ([name, [label, placeholder]]) => textField(`${key}.${name}`, label, move[name], (text) => edit(set({ [name]: typed(text) })), { ...(name === "add" ? SIGNED_AMOUNT : AMOUNT), placeholder });
  const does = Object.values(move).some(Boolean) && `${RESULTS[result]}: ${describeMove(move)}.`;
  return h(
    "div",
    { class: "move", role: "group", "aria-label": RESULTS[result], "data-field": key },
    selectField(`${key}.go`, index ? "Or, after a run" : RESULTS[result], going, go, places, "lead"),
    selectField(`${key}.reset`, "Stake", move.reset ? "reset" : "", (word) => edit(set({ reset: word ? true : undefined })), STAKES),
    Object.entries(NUMBERS).map(number),
    index
      ? h("button", { "aria-label": "Remove this move", onclick: () => edit(() => moves.splice(index, 1)) }, "−")
      : h("button", { id: `another-${result}`, "aria-label": "Add a move for a run of these", disabled: !!moves.at(-1)?.unfinished, onclick: another }, "+"),
    h("small", { class: "does" }, move.unfinished ? "Choose what happens after this run. Until then it changes nothing." : does),
  );
}

export function drawStages() {
  const stage = currentStage();
  const tab = ({ name }, index) => h("button", { id: `stage-${index}`, "aria-pressed": String(index === work.stage), onclick: () => showStage(index) }, name);
  clearErrors("stage-name");
  redraw(byId("stage-tabs"), stage && [work.draft.stages.map(tab), h("button", { id: "add-stage", onclick: () => edit(add) }, "+ Add a stage")]);
  byId("stages").hidden = !stage;
  if (!stage) return redraw(byId("stages"));
  const paper = (word) => edit(() => (stage.paper = word ? true : undefined));
  redraw(
    byId("stages"),
    h(
      "div",
      { class: "fields" },
      nameField("stage-name", "Stage's name", stage.name, (text) => rename(stage, text)),
      selectField("paper", "Its chips are", stage.paper ? "paper" : "", paper, [["", "Played"], ["paper", "Only watched"]]),
      h("button", { disabled: work.draft.stages.length < 2, onclick: () => remove(stage) }, "Remove stage"),
    ),
    h("div", { "data-field": "stage-head" }, useOf(`stages.${work.stage}`)),
    Object.keys(RESULTS).map((result) => (stage[result]?.length ? stage[result] : [{}]).map((_, index) => moveRow(stage, result, index))),
    h("p", { class: "quiet" }, spoken("Play starts in the first stage. The stake multiplies the chips, and goes along from stage to stage. A spin with no chips down is a push.")),
  );
}
