import { svg } from "../dom";
import type { Suit } from "../board/view";
import { clasp, court, jester } from "./courts";
import { circle, colourOf, GOLD, letter, line, pip, STAR, upsideDown } from "./shapes";

type Point = [x: number, y: number];

const JOKER_INK = "#6a3596";
const [LEFT, CENTRE, RIGHT] = [35, 50, 65];
const pair = (y: number): Point[] => [
  [LEFT, y],
  [RIGHT, y],
];

// The pips in the upper half, which the lower half mirrors, and then those that it does not.
const LAYOUTS: Record<string, [mirrored: Point[], single: Point[]]> = {
  "2": [[[CENTRE, 31]], []],
  "3": [[[CENTRE, 31]], [[CENTRE, 70]]],
  "4": [pair(31), []],
  "5": [pair(31), [[CENTRE, 70]]],
  "6": [pair(31), pair(70)],
  "7": [pair(31), [...pair(70), [CENTRE, 50.5]]],
  "8": [[...pair(31), [CENTRE, 50.5]], pair(70)],
  "9": [[...pair(28), ...pair(56)], [[CENTRE, 70]]],
  "10": [[...pair(28), ...pair(56), [CENTRE, 42]], []],
};

const bothEnds = (draw: () => SVGElement[]) => [...draw(), upsideDown(...draw())];

function star(x: number, y: number, scale: number): SVGElement {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("path", { d: STAR, fill: JOKER_INK, transform });
}

function index(rank: string, suit: Suit | null): SVGElement[] {
  if (rank === "JK") {
    return ["J", "O", "K", "E", "R"].map((c, i) => letter(c, 11, 13 + 12 * i, 0.47, JOKER_INK));
  }
  return [letter(rank, 13.5, 17.5, 1, colourOf(suit)), pip(suit, 13.5, 37.5, 0.66)];
}

function picture(rank: string, suit: Suit | null): SVGElement[] {
  if (rank === "JK") return [...jester(), star(82, 19, 0.7), star(18, 121, 0.7)];
  if (rank === "A") {
    return [
      line(circle(50, 70, 28), GOLD, 1.3),
      line(circle(50, 70, 25.5), GOLD, 0.5),
      pip(suit, 50, 69.5, 1.85),
    ];
  }
  const layout = LAYOUTS[rank];
  if (!layout) return [...bothEnds(() => [court(rank, suit)]), ...clasp(suit)];
  const scale = Number(rank) > 6 ? 0.88 : 1;
  const pips = (points: Point[]) => points.map(([x, y]) => pip(suit, x, y, scale));
  return [...bothEnds(() => pips(layout[0])), ...pips(layout[1])];
}

export function fullFace(rank: string, suit: Suit | null): SVGElement[] {
  return [...picture(rank, suit), ...bothEnds(() => index(rank, suit))];
}

/** For cards too small for their pictures to be read: one large index. */
export function compactFace(rank: string, suit: Suit | null): SVGElement[] {
  if (rank === "JK") {
    return [
      letter("J", 31, 42, 2.2, JOKER_INK),
      letter("K", 68, 42, 2.2, JOKER_INK),
      star(50, 103, 2.5),
    ];
  }
  return [letter(rank, 50, 42, 2.75, colourOf(suit)), pip(suit, 50, 105, 2.25)];
}
