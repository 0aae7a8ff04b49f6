/** The rings round cards that match or make a set, and their tags. They lie in a grid of cards. */
import { html } from "../dom";
import "./rings.css";
import { signed } from "./text";
import type { PartView } from "./view";

/** Measured in cards, from the grid's top left corner. */
interface Box {
  x: number;
  y: number;
  across: number;
  down: number;
}
type Point = [x: number, y: number];

const TINTS = ["#ffb070", "#c3a6ff", "#6fd6ee", "#cfe35f"];
const LETTER_WIDTH = 0.22;

/** One box if the slots fill one; otherwise a box for each unbroken run down a column. */
function boxes(slots: number[], columns: number): Box[] {
  const cells = slots.map((at) => ({ x: at % columns, y: Math.floor(at / columns) }));
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const [across, down] = [Math.max(...xs) - x + 1, Math.max(...ys) - y + 1];
  if (across * down === slots.length) return [{ x, y, across, down }];
  const run = (at: number): number => (slots.includes(at) ? 1 + run(at + columns) : 0);
  return slots.flatMap((at, index) =>
    slots.includes(at - columns) ? [] : [{ x, y, ...cells[index], across: 1, down: run(at) }],
  );
}

/** Where a tag could go, best first: in the middle of the ring, on its top edges, then on any of its cards. */
function tagPlaces(all: Box[], cards: Box[]): Point[] {
  const at =
    (drop: number) =>
    (b: Box): Point => [b.x + b.across / 2, b.y + b.down * drop];
  const amid = all.map(at(0.5)).filter(([, y]) => Number.isInteger(y));
  return [...amid, ...all.map(at(0)), ...cards.map(at(0)), ...cards.map(at(0.75))];
}

/** A column's ring has no tag, since its points are under it. A set's goes outside any others. */
export function drawRings(parts: PartView[], columns: number): HTMLElement[] {
  const placed: { at: Point; reach: number }[] = [];
  let others = 0;
  return parts.flatMap(({ slots, match, points }, index) => {
    if (!match) return [];
    const worth = points ? ` ${points > 0 ? "+" : ""}${signed(points)}` : "";
    const tag = index < columns ? "" : match + worth;
    const all = boxes(slots, columns);
    const tone = match === "set" ? "set" : tag ? "tinted" : "column";
    const style = tone === "tinted" && `--tone:${TINTS[others++ % TINTS.length]}`;
    const ring = html(
      "div",
      { class: "gw-ring", "data-tone": tone, style, "aria-hidden": "true" },
      ...all.map(({ x, y, across, down }) =>
        html("i", { style: `--x:${x};--y:${y};--across:${across};--down:${down}` }),
      ),
    );
    if (tag) {
      const places = tagPlaces(
        all,
        slots.flatMap((at) => boxes([at], columns)),
      );
      const reach = (tag.length * LETTER_WIDTH) / 2;
      const isFree = ([x, y]: Point) =>
        placed.every((each) => each.at[1] !== y || Math.abs(each.at[0] - x) > each.reach + reach);
      const [x, y] = places.find(isFree) ?? places[0] ?? [0, 0];
      placed.push({ at: [x, y], reach });
      ring.append(html("b", { style: `--x:${x};--y:${y}` }, tag));
    }
    return ring;
  });
}
