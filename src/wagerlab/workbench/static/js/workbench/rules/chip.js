// A chip's size and the condition on which it is placed. A chip is a bet's name and its units, or a table of both.

import { menu, say } from "./controls.js";
import { condition, quantity, someCondition } from "./formulas.js";
import { countersForEach, hasParts } from "./names.js";

export const unitsOf = (chip) => (hasParts(chip) ? (chip.units ?? 1) : chip);
export const withUnits = (chip, units) => (hasParts(chip) ? { ...chip, units } : units);

export const chipSize = (chip, set, label) => quantity(unitsOf(chip), (units) => set(withUnits(chip, units)), { label, bare: countersForEach() });

export function chipCondition(chip, set) {
  const setIf = (tree) => set(tree ? { units: unitsOf(chip), if: tree } : unitsOf(chip));
  if (chip?.if) return [say("only while"), condition(chip.if, setIf, { bare: countersForEach(), ofChip: true })].flat(9);
  return [menu("Add to this chip", "+", null, { "": [["if", "only while …", () => setIf(someCondition())]] })];
}
