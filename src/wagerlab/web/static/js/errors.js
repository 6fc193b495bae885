// Errors, each beside the field that caused it. A place for one has a `data-field`.

import { Refusal } from "./api.js";
import { h } from "./dom.js";

let made = 0;

export function clearErrors(topic) {
  for (const note of document.querySelectorAll(`.error[data-topic="${topic}"]`)) {
    const control = document.querySelector(`[aria-describedby="${note.id}"]`);
    control?.removeAttribute("aria-invalid");
    control?.removeAttribute("aria-describedby");
    note.remove();
  }
}

/** Return the narrowest place that holds a field such as `stages.0.loss[2].add`. */
function placeOf(field) {
  const holds = ({ dataset }) => `${field}.`.replaceAll("[", ".[").startsWith(`${dataset.field.replaceAll("[", ".[")}.`);
  const places = [...document.querySelectorAll("[data-field]")].filter((place) => holds(place) && place.offsetParent);
  return places.sort((a, b) => b.dataset.field.length - a.dataset.field.length)[0];
}

/** Show a Refusal in place of the topic's earlier one. What has no place of its own goes to `fallback`. */
export function showErrors(topic, refused, fallback) {
  if (!(refused instanceof Refusal)) throw refused;
  clearErrors(topic);
  for (const { field, message } of refused.errors) {
    const place = placeOf(field) ?? placeOf(fallback);
    if (!place || place.textContent.includes(message)) continue;
    const id = `error-${made++}`;
    place.append(h("p", { id, class: "error", role: "alert", "data-topic": topic }, message));
    const control = place.matches(".field") && place.querySelector("input, select");
    if (!control) continue;
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", id);
  }
}

/** Run an action and show its Refusal, if any. */
export async function attempt(topic, fallback, action) {
  clearErrors(topic);
  try {
    await action();
  } catch (refused) {
    showErrors(topic, refused, fallback);
  }
}
