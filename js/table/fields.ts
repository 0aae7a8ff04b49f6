/** The New game form's controls, and the draft of values that they show and change. */
import { html, setChildren } from "../dom";
import type {
  ChoiceField,
  Field,
  FieldGroup,
  FieldRow,
  NumberField,
  SwitchField,
  Values,
} from "./messages";

export const holds = (values: Values, sets: Values) =>
  Object.entries(sets).every(([name, value]) => values[name] === value);

const only = (values: Values, keep: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => keep(name)));

/** The values in the form. Changing a control back leaves everything as it was. */
export class Draft {
  /** For each control that sets several values, what those were before it did. */
  private readonly displaced = new Map<object, Values>();

  constructor(
    public values: Values,
    private readonly onChange: () => void,
  ) {}

  /** Set values for good: no control will put back what they were. */
  set(changes: Values): void {
    this.apply(this.values, changes);
    this.onChange();
  }

  /** Set values on a control's behalf, in place of those that it set last. */
  choose(control: object, changes: Values): void {
    const original = this.without(control);
    this.apply(original, changes);
    this.displaced.set(
      control,
      only(original, (name) => name in changes),
    );
    this.onChange();
  }

  /** The values as they would be had this control not been touched. */
  without(control: object): Values {
    return { ...this.values, ...this.displaced.get(control) };
  }

  private apply(base: Values, changes: Values): void {
    for (const [control, before] of this.displaced) {
      this.displaced.set(
        control,
        only(before, (name) => !(name in changes)),
      );
    }
    this.values = { ...base, ...changes };
  }
}

export interface Control {
  element: HTMLElement;
  show(): void;
}

/** The controls under one heading. They are kept while their fields are, so none loses the focus. */
export class Group implements Control {
  readonly element = html("fieldset");
  private controls: Control[] = [];
  private shown = "";

  constructor(private readonly draft: Draft) {}

  fill([legend, fields]: FieldGroup): void {
    if (this.shown === (this.shown = JSON.stringify(fields))) return;
    this.controls = fields.map((field) => fieldControl(field, this.draft));
    const list = html("div", { class: "gw-fields" }, ...this.controls.map((c) => c.element));
    setChildren(this.element, html("legend", {}, legend), list);
    this.element.hidden = fields.length === 0;
    this.show();
  }

  show(): void {
    for (const control of this.controls) control.show();
  }
}

const labelled = ({ label, help }: Field, input: HTMLElement) =>
  html(
    "label",
    { class: "gw-field", title: help || null },
    html("span", { class: "gw-small" }, label),
    input,
  );

export function fieldControl(field: Field, draft: Draft): Control {
  if (field.kind === "choice") return choiceControl(field, draft);
  if (field.kind === "row") return rowControl(field, draft);
  return field.kind === "switch" ? switchControl(field, draft) : numberControl(field, draft);
}

function rowControl({ label, help, fields }: FieldRow, draft: Draft): Control {
  const controls = fields.map((field) => fieldControl(field, draft));
  return {
    element: html(
      "fieldset",
      { class: "gw-field-row" },
      label && html("legend", {}, label),
      html("p", { class: "gw-small" }, help),
      html("div", { class: "gw-fields", "data-compact": true }, ...controls.map((c) => c.element)),
    ),
    show: () => controls.forEach((each) => each.show()),
  };
}

function choiceControl(field: ChoiceField, draft: Draft): Control {
  const custom = html("option", {}, "Custom");
  const options = field.choices.map(([label]) => html("option", {}, label));
  const select = html(
    "select",
    { class: "gw-select", "aria-label": field.label },
    ...options,
    custom,
  );
  select.addEventListener("change", () =>
    draft.choose(field, field.choices[select.selectedIndex]?.[1] ?? {}),
  );
  return {
    element: labelled(field, select),
    show() {
      const chosen = field.choices.findIndex(([, sets]) => holds(draft.values, sets));
      // "Custom" stays on offer for as long as there are custom values to go back to.
      const wasListed = field.choices.some(([, sets]) => holds(draft.without(field), sets));
      custom.hidden = custom.disabled = chosen >= 0 && wasListed;
      select.selectedIndex = chosen >= 0 ? chosen : options.length;
    },
  };
}

function switchControl({ name, label, help }: SwitchField, draft: Draft): Control {
  const box = html("input", { type: "checkbox" });
  box.addEventListener("change", () => draft.set({ [name]: box.checked }));
  return {
    element: html("label", { class: "gw-check", title: help || null }, box, label),
    show: () => (box.checked = draft.values[name] === true),
  };
}

function numberControl(field: NumberField, draft: Draft): Control {
  // Text rather than a number box, so that Python reads what was typed and can name any mistake.
  const input = html("input", {
    class: "gw-select",
    autocomplete: "off",
    placeholder: field.blank,
    "data-wide": (field.blank ?? "").length > 20,
  });
  const read = (text: string) => {
    if (/^\s*-?\d{1,9}\s*$/.test(text)) return Number(text);
    return text.trim() === "" && field.blank !== null ? null : text;
  };
  input.addEventListener("input", () => {
    const [before, value] = [draft.values[field.name], read(input.value)];
    draft.set({ [field.name]: value });
    if (before === null && value !== null) draft.choose(field, field.filled);
    else if (value === null) {
      draft.choose(field, {});
      // It was filled in when the form opened, so there is nothing earlier to go back to.
      if (holds(draft.values, field.filled)) draft.set(field.emptied);
    }
  });
  return {
    element: labelled(field, input),
    show() {
      const value = draft.values[field.name] ?? null;
      if (read(input.value) !== value) input.value = String(value ?? "");
    },
  };
}
