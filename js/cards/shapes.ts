/** Suits and indices as paths, so that a card looks the same whatever fonts are installed. */
import { svg } from "../dom";
import type { Suit } from "../board/view";

export const INK = "#20242e";
export const RED = "#c5282f";
export const NAVY = "#24426f";
export const GOLD = "#ebb94d";
export const PAPER = "#fffdf7";

export const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

// Each is about 20 units tall, centred on the origin.
const PIPS = {
  S: "M0-10.5C2.5-6 9-2.8 9 2.2c0 4.8-5.8 6.2-8.1 2.4C1 7.2 1.9 9 3.6 10.2h-7.2C-1.9 9-1 7.2-.9 4.6-3.2 8.4-9 7-9 2.2-9-2.8-2.5-6 0-10.5z",
  H: "M0 10C-2.6 5.4-9.3 1-9.3-4.3c0-6.2 8-7.2 9.3-.9 1.3-6.3 9.3-5.3 9.3.9C9.3 1 2.6 5.4 0 10z",
  D: "M0-10.8Q3.5-4.8 8.2 0 3.5 4.8 0 10.8-3.5 4.8-8.2 0-3.5-4.8 0-10.8z",
  C: `${circle(0, -5.4, 4.7)}${circle(-5.1, 2.2, 4.7)}${circle(5.1, 2.2, 4.7)}M0-3-3 1l2.2 2C-.9 6.6-1.7 8.9-3.6 10.2h7.2C1.7 8.9.9 6.6.8 3L3 1z`,
  none: circle(0, 0, 6.5),
};
export const STAR = "M0-10 2.8-3.6 9.7-3 4.5 1.6 6 8.4 0 4.9-6 8.4-4.5 1.6-9.7-3-2.8-3.6z";

// Centre lines in a box 18 tall and 12 wide, or 6 wide for the first two.
export const LETTERS: Record<string, string> = {
  "-": "M0 9.5h6",
  "1": "M0 3.5 5 0v18",
  "0": "M.5 6a5.5 6 0 0 1 11 0v6a5.5 6 0 0 1-11 0z",
  A: "M0 18 6 0l6 18M2.2 12.5h7.6",
  "2": "M.8 4.8C.8 1.8 3 0 6 0s5.3 1.9 5.3 4.9C11.3 9.6 1.6 12.4.6 18h11",
  "3": "M1.2 0h9.6L5 7c4 0 6.5 2.2 6.5 5.5S9 18 5.8 18C3.4 18 1.4 17 .5 15",
  "4": "M9 18V0L0 12.8h12.2",
  "5": "M10.6 0H2.2l-.9 8c1.3-1 2.9-1.4 4.5-1.4 3.4 0 5.7 2.3 5.7 5.7S9 18 5.8 18C3.4 18 1.4 17 .5 15",
  "6": `M9.5.2C4-.6.5 4.5.5 12.4${circle(6, 12.5, 5.5)}`,
  "7": "M.5 0h11C7.5 5.5 5 11 4.4 18",
  "8": "M6 0a4.6 4.1 0 1 0 0 8.2A4.6 4.1 0 1 0 6 0zM6 8.2A5.5 4.9 0 1 0 6 18a5.5 4.9 0 1 0 0-9.8z",
  "9": `M2.5 17.8C8 18.6 11.5 13.5 11.5 5.6${circle(6, 5.5, 5.5)}`,
  "10": "M-2.2 2 .4 0v18M5.6 4.6a4.2 4.6 0 0 1 8.4 0v8.8a4.2 4.6 0 0 1-8.4 0z",
  J: "M4.5 0H10v13c0 3.2-1.9 5-4.7 5S.7 16.4.7 13.5",
  Q: "M.2 6a5.7 6 0 0 1 11.4 0v6A5.7 6 0 0 1 .2 12zM6.5 13l6 6.2",
  K: "M1 0v18M11 0 1 11m3.8-3.8 7 10.8",
  O: "M.2 6a5.7 6 0 0 1 11.4 0v6A5.7 6 0 0 1 .2 12z",
  E: "M11 0H1v18h10M1 8.7h8",
  R: "M1 18V0h5a4.8 4.8 0 0 1 0 9.6H1m5 0 5.5 8.4",
};

export function colourOf(suit: Suit | null): string {
  return suit === "H" || suit === "D" ? RED : INK;
}

/** A suit's sign centred on a point. A card without a suit gets plain dots. */
export function pip(suit: Suit | null, x: number, y: number, scale: number, fill = colourOf(suit)) {
  return svg("path", {
    d: PIPS[suit ?? "none"],
    fill,
    transform: `translate(${x} ${y}) scale(${scale})`,
  });
}

/** A rank or capital centred on a point. */
export function letter(text: string, x: number, y: number, scale: number, stroke: string) {
  return svg("path", {
    d: LETTERS[text],
    fill: "none",
    stroke,
    "stroke-width": 3.1,
    transform: `translate(${x} ${y}) scale(${scale}) translate(-6 -9)`,
  });
}

/** A filled shape with the fine outline that all the figures share. */
export const shape = (fill: string, d: string) =>
  svg("path", { d, fill, stroke: INK, "stroke-width": 0.7 });

export const patch = (fill: string, d: string) => svg("path", { d, fill });

export const line = (d: string, stroke = INK, width = 0.8) =>
  svg("path", { d, fill: "none", stroke, "stroke-width": width });

/** The same drawing seen from the other end of the card. */
export const upsideDown = (...parts: SVGElement[]) =>
  svg("g", { transform: "rotate(180 50 70)" }, ...parts);
