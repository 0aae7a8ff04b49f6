/**
 * Playing cards as SVG, 5 wide by 7 tall, filling the width of whatever holds them. They are
 * pictures only: give the element around one an accessible name, from `cardName`.
 */
import { svg } from "../dom";
import { back } from "./back";
import type { Card } from "./card";
import "./cards.css";
import { compactFace, fullFace } from "./face";
import { PAPER } from "./shapes";

export { type Card, cardName, type Suit } from "./card";

const drawn = new Map<string, SVGSVGElement>();

function copyOf(key: string, draw: () => SVGElement[]): SVGSVGElement {
  const original =
    drawn.get(key) ??
    svg(
      "svg",
      {
        class: "gw-card-art",
        viewBox: "0 0 100 140",
        "aria-hidden": "true",
        "stroke-linecap": "round",
        "stroke-linejoin": "round",
      },
      svg("rect", {
        x: 0.4,
        y: 0.4,
        width: 99.2,
        height: 139.2,
        rx: 8,
        fill: PAPER,
        stroke: "#0003",
        "stroke-width": 0.8,
      }),
      ...draw(),
    );
  drawn.set(key, original);
  return original.cloneNode(true) as SVGSVGElement;
}

/** Inside an element of class `gw-card` narrower than 46 px, a face shows one large index. */
export function cardFace({ rank, suit = null }: Card): SVGSVGElement {
  return copyOf(`${rank} ${suit ?? ""}`, () => [
    svg("g", { class: "gw-card-full" }, ...fullFace(rank, suit)),
    svg("g", { class: "gw-card-compact" }, ...compactFace(rank, suit)),
  ]);
}

export function cardBack(): SVGSVGElement {
  return copyOf("back", back);
}
