/** The New game form: a gallery of games first, house rules folded away. Python says what is in it. */
import { drawRings } from "../board/rings";
import { playerColour } from "../board/text";
import { cardPicture } from "../cards";
import { fold } from "../chart/parts";
import { control, html, setAttributes, setChildren, setText } from "../dom";
import type { MountPanel, PanelHost } from "../panel";
import { type Control, Draft, fieldControl, Group, holds } from "./fields";
import { withSetup } from "./help";
import { icon } from "./icons";
import type { FieldGroup, NewGameForm, PresetButton, SeatChoice, TableRequest } from "./messages";

export const mountNewGame: MountPanel = (element, host) =>
  withSetup(host, ({ form }) => showForm(element, form, host));

function showForm(element: HTMLElement, form: NewGameForm, host: PanelHost<TableRequest>): void {
  const players = new Players(form);
  const refusal = html("p", { class: "gw-refusal", role: "alert" });
  let deck = form.values.cards ?? null;
  const draft = new Draft(form.values, () => {
    setText(refusal, "");
    for (const each of [length, ...presets, ...groups]) each.show();
    if (deck === (deck = draft.values.cards ?? null)) return;
    // A deck that is half typed is refused, and the controls then stay as they are.
    host.send({ type: "house_rules", deck }, (reason, result) => {
      if (reason === null) showGroups(result as FieldGroup[]);
    });
  });
  const length = fieldControl(form.length, draft);
  const presets = form.presets.map((preset) => presetControl(preset, form, draft));
  const groups = form.house_rules.map(() => new Group(draft));
  const showGroups = (all: FieldGroup[]) => {
    all.forEach((group, at) => groups[at]?.fill(group));
  };
  const sections = html("div", { class: "gw-house-rules" }, ...groups.map((each) => each.element));
  const houseRules = fold("House rules", sections);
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
    html("div", { class: "gw-presets" }, ...presets.map((each) => each.element)),
    html("div", { class: "gw-match" }, players.element, length.element),
    houseRules,
    html("div", { class: "gw-submit" }, html("p", { class: "gw-small" }, form.note), refusal, deal),
  );
  formElement.addEventListener("submit", (event) => event.preventDefault());
  showGroups(form.house_rules);
  draft.set({});
  setChildren(element, formElement);
}

/** A well-known game in the gallery: a small picture of its grid, and what is special. */
function presetControl(preset: PresetButton, gallery: object, draft: Draft): Control {
  const { label, blurb, picture, sets } = preset;
  const grid = html(
    "span",
    { "aria-hidden": "true", style: `--columns:${sets.columns};--rows:${sets.rows}` },
    ...drawRings(picture.parts, Number(sets.columns)),
    ...picture.slots.map(({ card }) => cardPicture(card)),
  );
  const felt = html("span", { class: "gw-preset-felt" }, label, grid);
  const choose = () => {
    draft.set(sets);
    draft.choose(gallery, preset.length);
  };
  const element = control([felt, " ", html("small", {}, blurb)], choose, { class: "gw-preset" });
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
