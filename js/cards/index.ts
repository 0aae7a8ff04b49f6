/**
 * Playing cards as SVG, 5 wide by 7 tall, filling the width of whatever holds them. They are
 * pictures only: give the element around one an accessible name, or use `cardPicture`.
 */
import type { CardView as Card } from "../board/view";
import { html, svg } from "../dom";
import { back } from "./back";
import "./cards.css";
import { compactFace, fullFace } from "./face";
import { compactNumber, fullNumber } from "./numbers";
import { PAPER } from "./shapes";

export type { Card };

const FRAME = {
  class: "gw-card-art",
  viewBox: "0 0 100 140",
  "aria-hidden": "true",
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
};
const BLANK = { x: 0.4, y: 0.4, width: 99.2, height: 139.2, rx: 8, fill: PAPER, stroke: "#0003" };
const drawn = new Map<string, SVGSVGElement>();

function copyOf(key: string, draw: () => SVGElement[]): SVGSVGElement {
  const original = drawn.get(key) ?? svg("svg", FRAME, svg("rect", BLANK), ...draw());
  drawn.set(key, original);
  return original.cloneNode(true) as SVGSVGElement;
}

/** Inside an element of class `gw-card` narrower than 46 px, a face shows one large index. */
export function cardFace({ rank, suit, is_number }: Card): SVGSVGElement {
  return copyOf(`${rank} ${suit} ${is_number}`, () => {
    const [full, compact] = is_number
      ? [fullNumber(Number(rank)), compactNumber(Number(rank))]
      : [fullFace(rank, suit), compactFace(rank, suit)];
    return [
      svg("g", { class: "gw-card-full" }, ...full),
      svg("g", { class: "gw-card-compact" }, ...compact),
    ];
  });
}

export const cardBack = () => copyOf("back", back);

/** A card with its name, or with none a back, to be given a width. */
export function cardPicture(card: Card | null = null): HTMLElement {
  const named = card ? { role: "img", "aria-label": card.name } : {};
  return html("span", { class: "gw-card", ...named }, card ? cardFace(card) : cardBack());
}
