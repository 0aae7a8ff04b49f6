/** A word that marks a moment, such as "Pair!". It lies over a grid of cards for two seconds. */
import { html, setChildren } from "../dom";
import "./moment.css";
import type { MomentView } from "./view";

const SHOWN_MS = 2000;
const CONFETTI = "♠♥♣♦".repeat(6);

/** The part of the grid that takes in all these slots. */
function gridArea(slots: number[], columns: number): string {
  const [xs, ys] = [slots.map((at) => at % columns), slots.map((at) => Math.floor(at / columns))];
  const [top, left] = [Math.min(...ys) + 1, Math.min(...xs) + 1];
  return `${top} / ${left} / ${Math.max(...ys) + 2} / ${Math.max(...xs) + 2}`;
}

export class Moment {
  // The turn line and the cards' names say the same to a screen reader.
  readonly element = html("div", { class: "gw-moment", "aria-hidden": "true" });
  private latest = "";

  /** A word outlasts the next move, unless another player has taken this place at the table. */
  show(seat: number, moment: MomentView | null, columns: number): void {
    const { dataset, style } = this.element;
    const isNew = this.latest !== (this.latest = JSON.stringify([seat, moment]));
    if (dataset.seat !== (dataset.seat = String(seat))) setChildren(this.element);
    if (!moment || !isNew) return;
    const pips = moment.tone === "win" ? Array.from(CONFETTI) : [];
    const word = html("b", { "data-tone": moment.tone }, moment.text);
    style.gridArea = moment.slots.length > 0 ? gridArea(moment.slots, columns) : "auto";
    setChildren(
      this.element,
      ...pips.map((pip, at) => html("i", { style: `--turn:${at / pips.length}turn` }, pip)),
      word,
    );
    setTimeout(() => word.isConnected && setChildren(this.element), SHOWN_MS);
  }
}
