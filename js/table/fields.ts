/** The settings' controls. Each shows part of the form's values, and reports a change to them. */
import { html } from "../dom";
import type { Field, Values } from "./state";

export interface Control {
  element: HTMLElement;
  show(values: Values): void;
}

type Edit = (changes: Values) => void;

export const holds = (values: Values, sets: Values) =>
  Object.entries(sets).every(([name, value]) => values[name] === value);

const labelled = (label: string, input: HTMLElement) =>
  html("label", { class: "gw-field" }, html("span", {}, label), input);

export function fieldControl(field: Field, edit: Edit): Control {
  if (field.kind === "choice") {
    const custom = html("option", { disabled: true }, "Custom");
    const options = field.choices.map(({ label }) => html("option", {}, label));
    const select = html("select", { "aria-label": field.label }, ...options, custom);
    select.addEventListener("change", () => edit(field.choices[select.selectedIndex]?.sets ?? {}));
    return {
      element: labelled(field.label, select),
      show(values) {
        const chosen = field.choices.findIndex(({ sets }) => holds(values, sets));
        custom.hidden = chosen >= 0;
        select.selectedIndex = chosen >= 0 ? chosen : options.length;
      },
    };
  }
  if (field.kind === "switch") {
    const box = html("input", { type: "checkbox" });
    box.addEventListener("change", () => edit({ [field.name]: box.checked }));
    return {
      element: html("label", { class: "gw-check" }, box, field.label),
      show: (values) => (box.checked = values[field.name] === true),
    };
  }
  // Text rather than a number box, so that Python reads what was typed and can name any mistake.
  const input = html("input", { type: "text", autocomplete: "off", placeholder: field.blank });
  const read = (text: string) => {
    if (/^\s*-?\d{1,9}\s*$/.test(text)) return Number(text);
    return text.trim() === "" && field.blank !== null ? null : text;
  };
  input.addEventListener("input", () => edit({ [field.name]: read(input.value) }));
  return {
    element: labelled(field.label, input),
    show(values) {
      const value = values[field.name] ?? null;
      if (read(input.value) !== value) input.value = String(value ?? "");
    },
  };
}
