/** The new-game form: presets first, house rules folded away. Python says what is in it. */
import { html, setAttributes, setChildren, setText } from "../dom";
import { control } from "./controls";
import { type Control, fieldControl, holds } from "./fields";
import { Players } from "./players";
import type { Field, Form, SeatChoice, Values } from "./state";

type Submit = (values: Values, seats: SeatChoice[], onRefusal: (reason: string) => void) => void;

export function showSettings(element: HTMLElement, form: Form, submit: Submit): void {
  const values = { ...form.values };
  const controls: Control[] = [];
  const players = new Players(form);
  const refusal = html("p", { class: "gw-refusal", role: "alert" });

  function edit(changes: Values): void {
    Object.assign(values, changes);
    setText(refusal, "");
    for (const each of controls) each.show(values);
  }

  function group(fields: Field[], compact = false): HTMLElement {
    const made = fields.map((field) => fieldControl(field, edit));
    controls.push(...made);
    return html(
      "div",
      { class: "gw-fields", "data-compact": compact },
      ...made.map((each) => each.element),
    );
  }

  const presets = form.presets.map(({ label, blurb, sets, seats }) => {
    const choose = () => {
      players.resize(seats);
      edit(sets);
    };
    const preset = control([html("b", {}, label), " ", html("span", {}, blurb)], choose, {
      class: "gw-preset",
    });
    controls.push({
      element: preset,
      show: () => setAttributes(preset, { "aria-pressed": String(holds(values, sets)) }),
    });
    return preset;
  });

  const houseRules = form.house_rules.map(({ legend, fields, compact }) =>
    html("fieldset", {}, html("legend", {}, legend), group(fields, compact)),
  );
  const deal = html("button", { type: "submit", class: "gw-button gw-primary" }, "Deal");
  const sheet = html(
    "form",
    { class: "gw-settings" },
    html("div", { class: "gw-presets" }, ...presets),
    players.element,
    group(form.basics),
    html("details", {}, html("summary", {}, "House rules"), ...houseRules),
    html("div", { class: "gw-submit" }, refusal, deal),
  );
  sheet.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(values, players.seats, (reason) => setText(refusal, reason));
  });
  edit({});
  setChildren(element, sheet);
}
