/** One player: their name, grid, matches, column sums and last move. */
import { html, setAttributes, setChildren, setText } from "../dom";
import { Moment } from "./moment";
import { drawRings } from "./rings";
import { type Face, Spot } from "./spot";
import { initials, playerColour, showName, signed } from "./text";
import type { PartView, SeatView, SlotView } from "./view";

export function faceOf({ card, lies }: SlotView): Face {
  if (!card) return lies === "gone" ? null : "back";
  return lies === "remembered" ? { faint: card } : card;
}

function describe({ slot, card, lies, stands_for }: SlotView, matches: PartView[]): string {
  return [
    slot,
    card?.name ?? (lies === "gone" ? "empty: the column has left" : "face down"),
    lies === "remembered" && "face down",
    stands_for && `wild, counted as ${stands_for}`,
    ...matches.map(({ label }) => label),
  ]
    .filter(Boolean)
    .join(", ");
}

function sum({ points, match }: PartView, column: number): HTMLElement {
  return html(
    "span",
    { class: "gw-sum", "data-matched": match !== "" },
    html("span", { class: "gw-column-label" }, "ABCDEF"[column]),
    match && html("span", { class: "gw-pair-word" }, match),
    points !== null && html("b", {}, signed(points)),
  );
}

export class Seat {
  readonly element: HTMLElement;
  /** In reading order. */
  readonly spots: Spot[];
  private readonly initial = html("span", { class: "gw-avatar", "aria-hidden": "true" });
  private readonly name = html("bdi");
  private readonly points = html("b");
  private readonly pointsLabel = html("span");
  private readonly tally = html("span", { class: "gw-points" }, this.points, " ", this.pointsLabel);
  private readonly plate = html(
    "div",
    { class: "gw-nameplate" },
    this.initial,
    this.name,
    this.tally,
  );
  private readonly note = html("div", { class: "gw-last-move" });
  private readonly sums = html("div", { class: "gw-sums" });
  private readonly rings = html("div", { class: "gw-rings" });
  private readonly moment = new Moment();

  /** With `onMove` the cards are buttons. */
  constructor(
    rows: number,
    private readonly columns: number,
    private readonly isOwn: boolean,
    onMove?: (move: string) => void,
  ) {
    const place = (element: HTMLElement, area: string) => {
      element.style.gridArea = area;
      return element;
    };
    this.spots = Array.from({ length: rows * columns }, (_, index) => {
      const spot = new Spot(onMove);
      place(spot.element, `${Math.floor(index / columns) + 1} / ${(index % columns) + 1}`);
      return spot;
    });
    const rowLabels = Array.from({ length: isOwn ? rows : 0 }, (_, row) =>
      place(
        html("span", { class: "gw-row-label", "aria-hidden": "true" }, `${row + 1}`),
        `${row + 1} / 1`,
      ),
    );
    const spots = this.spots.map((spot) => spot.element);
    this.element = html(
      "div",
      { class: isOwn ? "gw-seat gw-own" : "gw-seat", role: "group" },
      this.plate,
      html(
        "div",
        { class: "gw-seat-cards" },
        html("div", { class: "gw-grid" }, ...rowLabels, this.rings, ...spots, this.moment.element),
        this.sums,
      ),
      this.note,
    );
  }

  /** Update everything but the cards' pictures, which the board moves. */
  label(view: SeatView): void {
    setAttributes(this.element, {
      "aria-label": `Cards of ${view.name}`,
      "data-to-move": view.to_move,
      "data-won": view.won,
    });
    setAttributes(this.plate, { style: playerColour(view.seat) });
    setText(this.initial, initials(view.name));
    showName(this.name, view.name);
    this.tally.hidden = view.points === null;
    setText(this.points, signed(view.points ?? 0));
    setText(this.pointsLabel, view.points_label);
    const written = view.sum.replace(/ (?![+−×=])/g, "\u00a0");
    setChildren(
      this.note,
      written && html("b", {}, written),
      view.note && html("span", {}, view.note),
    );
    setAttributes(this.note, { title: view.note || null });
    setChildren(this.sums, ...view.parts.slice(0, this.columns).map(sum));
    setChildren(this.rings, ...drawRings(view.parts, this.columns));
    this.moment.show(view.seat, view.moment, this.columns);

    view.slots.forEach((slot, index) => {
      const spot = this.spots[index];
      if (!spot) return;
      const matches = view.parts.filter(({ match, slots }) => match && slots.includes(index));
      const words = describe(slot, matches);
      spot.describe(this.isOwn ? words : `${view.name}: ${words}`, slot.move, slot.lies === "gone");
      setAttributes(spot.element, {
        "data-slot": slot.slot,
        "data-lies": slot.lies,
        "data-wild": slot.stands_for,
      });
    });
  }
}
