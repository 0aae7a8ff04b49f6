/** The New game form: a gallery of games first, house rules folded away. Python says what is in it. */
import { drawRings } from "../board/rings";
import { playerColour } from "../board/text";
import type { GridView } from "../board/view";
import { cardBack, cardFace } from "../cards";
import { fold } from "../chart/parts";
import { control, html, setAttributes, setChildren, setText } from "../dom";
import type { MountPanel, PanelHost } from "../panel";
import { type Control, Draft, fieldControl, holds } from "./fields";
import { withSetup } from "./help";
import { icon } from "./icons";
import type { Field, NewGameForm, PresetButton, SeatChoice, StartGame } from "./messages";

export const mountNewGame: MountPanel = (element, host) =>
  withSetup(host, ({ form }) => showForm(element, form, host));

function showForm(element: HTMLElement, form: NewGameForm, host: PanelHost<StartGame>): void {
  const controls: Control[] = [];
  const players = new Players(form);
  const refusal = html("p", { class: "gw-refusal", role: "alert" });
  const draft = new Draft(form.values, () => {
    setText(refusal, "");
    for (const each of controls) each.show();
  });

  function gather(className: string, made: Control[]): HTMLElement {
    controls.push(...made);
    return html("div", { class: className }, ...made.map((each) => each.element));
  }
  const group = (fields: Field[]) =>
    gather(
      "gw-fields",
      fields.map((field) => fieldControl(field, draft)),
    );

  const presets = form.presets.map((preset) => presetControl(preset, draft));

  const groups = form.house_rules.map(({ legend, fields }) =>
    html("fieldset", {}, html("legend", {}, legend), group(fields)),
  );
  const houseRules = fold("House rules", html("div", { class: "gw-house-rules" }, ...groups));
  const refuse = (reason: string) => {
    setText(refusal, reason);
    const labels = [...formElement.querySelectorAll("label, legend")];
    const named = labels.find((label) => reason.includes(`“${label.textContent}”`));
    houseRules.open ||= named !== undefined && houseRules.contains(named);
    named?.closest("label, fieldset")?.querySelector<HTMLElement>("input, select")?.focus();
  };
  const submit = () =>
    host.send({ type: "new_game", values: draft.values, seats: players.seats }, (reason) =>
      reason === null ? host.close() : refuse(reason),
    );
  // Not a submit button, or Enter in any box would replace the match.
  const deal = control(["Deal"], submit, { class: "gw-button gw-primary" });
  const formElement = html(
    "form",
    { class: "gw-new-game" },
    gather("gw-presets", presets),
    html("div", { class: "gw-match" }, players.element, group([form.length])),
    houseRules,
    html(
      "div",
      { class: "gw-submit" },
      form.note && html("p", { class: "gw-small" }, form.note),
      refusal,
      deal,
    ),
  );
  formElement.addEventListener("submit", (event) => event.preventDefault());
  draft.set({});
  setChildren(element, formElement);
}

function picture({ slots, columns, rings }: GridView): HTMLElement {
  const [across, down] = [columns.length, slots.length / columns.length];
  const cards = slots.map(({ card }) =>
    html("span", { class: "gw-card" }, card ? cardFace(card) : cardBack()),
  );
  const style = `--columns:${across};--rows:${down}`;
  const grid = html("span", { style }, ...drawRings(rings, across), ...cards);
  return html("span", { class: "gw-preset-felt", "aria-hidden": "true" }, grid);
}

/** A well-known game in the gallery: a small picture of its grid, and what is special. */
function presetControl({ label, blurb, picture: grid, sets }: PresetButton, draft: Draft): Control {
  const words = [html("b", {}, label), " ", html("small", {}, blurb)];
  const element = control([picture(grid), ...words], () => draft.set(sets), { class: "gw-preset" });
  const show = () => setAttributes(element, { "aria-pressed": String(holds(draft.values, sets)) });
  return { element, show };
}

const FEWEST = 2;

/** The part of the form that says who sits where. */
class Players {
  readonly element: HTMLElement;
  readonly seats: SeatChoice[];
  private readonly list = html("ol", { class: "gw-players" });
  private readonly add = control(["Add a player"], () => {
    this.seats.push({ player: "house", name: "" });
    this.draw();
    this.focusSeat(this.seats.length - 1);
  });

  constructor(private readonly form: NewGameForm) {
    this.seats = form.seats.map((seat) => ({ ...seat }));
    const seating = html("div", { class: "gw-seating" }, this.list, this.add);
    this.element = html("fieldset", {}, html("legend", {}, "Players"), seating);
    this.draw();
  }

  private draw(): void {
    setChildren(this.list, ...this.seats.map((seat, at) => this.row(seat, at)));
    this.add.hidden = this.seats.length >= this.form.max_seats;
  }

  private focusSeat(at: number): void {
    this.list.children[at]?.querySelector("select")?.focus();
  }

  private row(seat: SeatChoice, at: number): HTMLElement {
    const options = this.form.players.map(([value, label]) =>
      html("option", { value, selected: value === seat.player }, label),
    );
    const player = html(
      "select",
      { class: "gw-select", "aria-label": `Player ${at + 1}` },
      ...options,
    );
    const name = html("input", {
      class: "gw-select",
      value: seat.name,
      placeholder: "Name",
      maxlength: this.form.max_name_length,
      "aria-label": `Name of player ${at + 1}`,
      hidden: seat.player !== "person",
    });
    player.addEventListener("change", () => {
      seat.player = player.value;
      name.hidden = seat.player !== "person";
    });
    name.addEventListener("input", () => (seat.name = name.value));
    const leave = () => {
      this.seats.splice(at, 1);
      this.draw();
      this.focusSeat(Math.max(0, at - 1));
    };
    const remove =
      this.seats.length > FEWEST &&
      control([icon("close")], leave, {
        class: "gw-close",
        "aria-label": `Remove player ${at + 1}`,
      });
    return html("li", { style: playerColour(at) }, player, name, remove);
  }
}
