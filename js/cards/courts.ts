/** The kings, queens, jacks and jokers. A court is drawn down to the waist, at y = 70. */
import { svg } from "../dom";
import type { Suit } from "../board/view";
import { circle, GOLD, INK, line, NAVY, PAPER, patch, pip, RED, shape } from "./shapes";

interface Livery {
  robe: string;
  trim: string;
  hair: string;
  skin: string;
}

const LIVERIES: Record<Suit | "none", Livery> = {
  S: { robe: NAVY, trim: RED, hair: "#3d3a45", skin: "#f3d3b3" },
  H: { robe: RED, trim: NAVY, hair: "#d99a3d", skin: "#fae0c8" },
  D: { robe: "#d4532a", trim: NAVY, hair: "#7d4526", skin: "#eec39c" },
  C: { robe: "#1d6660", trim: RED, hair: "#54362a", skin: "#dfae85" },
  none: { robe: "#55507e", trim: RED, hair: "#7d4526", skin: "#f3d3b3" },
};
const STEEL = "#dde4ea";
const BLUSH = "#e2695a40";

const dots = (fill: string, radius: number, ...centres: [number, number][]) =>
  patch(fill, centres.map(([x, y]) => circle(x, y, radius)).join(""));

function robe({ robe }: Livery): SVGElement[] {
  return [
    patch(robe, "M15 70.3C15 58 25 52 41 48h18c16 4 26 10 26 22.3z"),
    line("M15 70C15 58 25 52 41 48h18c16 4 26 10 26 22", INK, 0.7),
    line("M21 70c0-6 2-10 7-14M79 70c0-6-2-10-7-14", GOLD, 1.5),
  ];
}

function frontFace({ skin }: Livery): SVGElement[] {
  return [
    shape(skin, "M46 42h8v8l-4 4-4-4z"),
    shape(skin, "M40.5 25h19v10c0 7-4.5 11.5-9.5 11.5S40.5 42 40.5 35z"),
    dots(BLUSH, 2.2, [44, 37.5], [56, 37.5]),
    dots(INK, 1.1, [45.7, 33.4], [54.3, 33.4]),
    line("M43.4 31q2.2-1.4 4.4-.3M56.6 31q-2.2-1.4-4.4-.3M50.2 33.5l-1.2 4.3h1.8", INK, 0.7),
  ];
}

function king(livery: Livery, suit: Suit | null): SVGElement[] {
  const silver = suit === "S" || suit === "H" ? "#eceae6" : livery.hair;
  return [
    shape(STEEL, "M74.5 52V17l2.5-6 2.5 6v35z"),
    line("M77 17v33", "#8b98a5", 0.6),
    shape(silver, "M39 24h22c3 6 2 12 4.5 17 1 4-2 7-6 7h-19c-4 0-7-3-6-7C37 36 36 30 39 24z"),
    ...robe(livery),
    patch(livery.trim, "M40 50h20l-2 20.3H42z"),
    shape(
      PAPER,
      "M41 47 29 52c4 5 6 11 6.5 18H43c1-8 0-16-2-23zM59 47l12 5c-4 5-6 11-6.5 18H57c-1-8 0-16 2-23z",
    ),
    dots(INK, 0.9, [35.5, 53.5], [39.5, 58], [39.3, 65.5], [64.5, 53.5], [60.5, 58], [60.7, 65.5]),
    ...frontFace(livery),
    shape(
      silver,
      "M40.5 36c1.5 3.5 4.5 4.5 9.5 4.5s8-1 9.5-4.5c1.5 9-2.5 16-9.5 21-7-5-11-12-9.5-21z",
    ),
    shape(silver, "M50 39c-3-1-5 2.5-8 2.2 2 2.8 6.5 2.3 8 0 1.5 2.3 6 2.8 8 0-3 .3-5-3.2-8-2.2z"),
    line("M48.2 44.2h3.6", RED, 1.1),
    patch(livery.robe, "M39 22c0-11 22-11 22 0z"),
    shape(GOLD, "M39 25 35.5 12l8 6.5L50 9l6.5 9.5 8-6.5L61 25z"),
    shape(
      GOLD,
      `M38.5 23.5h23v4h-23z${circle(35.5, 11.5, 1.7)}${circle(50, 8.5, 1.9)}${circle(64.5, 11.5, 1.7)}`,
    ),
    dots(livery.trim, 1.1, [43.5, 25.5], [50, 25.5], [56.5, 25.5], [50, 18.5]),
    shape(GOLD, `M75.5 52h3v12h-3zM70 50h14v3.2H70z${circle(77, 65, 2.2)}`),
    shape(livery.skin, "M73 57.5a3 3 0 0 1 3-3h2a3 3 0 0 1 3 3v1a3 3 0 0 1-3 3h-2a3 3 0 0 1-3-3z"),
  ];
}

function queen(livery: Livery): SVGElement[] {
  const petals = [0, 1, 2, 3, 4].map((petal) => {
    const angle = (petal * 2 * Math.PI) / 5;
    return shape(RED, circle(77 + 3.8 * Math.sin(angle), 30 - 3.8 * Math.cos(angle), 3.1));
  });
  return [
    ...robe(livery),
    shape(
      livery.hair,
      "M50 19c-11 0-14 8-14 16 0 6-5 9-4 15 1 5 7 7 11 4h14c4 3 10 1 11-4 1-6-4-9-4-15 0-8-3-16-14-16z",
    ),
    patch(livery.trim, "M39 55h22l-3 15.3H42z"),
    line("M39 55l3 15M61 55l-3 15", GOLD, 2),
    shape(livery.skin, "M46 46c0 3-3 4-7.5 5.5C40 58 45 61 50 61s10-3 11.5-9.5C57 50 54 49 54 46z"),
    line("M38.5 52C40 58 45 61 50 61s10-3 11.5-9", GOLD, 2.2),
    ...frontFace(livery).slice(1),
    dots(PAPER, 1.15, [44.6, 50.8], [46.8, 52.9], [53.2, 52.9], [55.4, 50.8]),
    shape(livery.trim, circle(50, 54.3, 1.7)),
    patch(RED, "M47 41.3q1.7-1.5 3-.6 1.3-.9 3 .6-3 3.2-6 0z"),
    shape(livery.hair, "M50 24.5c-2 4-6 5.5-10 8.5-2-7 2-12 10-12s12 5 10 12c-4-3-8-4.5-10-8.5z"),
    shape(
      GOLD,
      "M40.5 24 37 14.5l5.5 3.5 1-6.5 4 5L50 9l2.5 7.5 4-5 1 6.5 5.5-3.5-3.5 9.5Q50 20.5 40.5 24z",
    ),
    shape(
      PAPER,
      [
        circle(37, 14, 1.4),
        circle(43.5, 11, 1.4),
        circle(50, 8.5, 1.6),
        circle(56.5, 11, 1.4),
        circle(63, 14, 1.4),
      ].join(""),
    ),
    dots(livery.robe, 1.3, [50, 19]),
    line("M77 35c-1.5 8-1.5 17-1 27", "#2c6b45", 1.3),
    shape("#4c9463", "M76 47c0-5 3-7.5 7.5-7.5C83.5 44 81 47 76 47z"),
    ...petals,
    shape(GOLD, circle(77, 30, 2.3)),
    shape(livery.skin, circle(76, 59, 3.4)),
  ];
}

function profile({ skin, hair }: Livery): SVGElement[] {
  return [
    shape(skin, "M46 42h9v8l-5 4-4-4z"),
    shape(skin, "M41.5 25H59v12c-1 6-7 9.5-13.5 9.5-3 0-4-1.5-3.8-4l-.6-3.7-3-1.3 3.4-5.5z"),
    shape(hair, "M50 25h11c2.5 6 1.5 10 3.5 15 1 5-4 7.5-8 6-4-2-3.5-7-3.5-11 0-4-3-6-3-10z"),
    dots(BLUSH, 2.4, [48, 38.5]),
    dots(INK, 1.15, [45.3, 33.2]),
    line("M43.2 30.8q2.4-1.3 4.8 0M41.8 41.5q1.8.5 3.2-.5", INK, 0.7),
  ];
}

function jack(livery: Livery, suit: Suit | null): SVGElement[] {
  // The jacks of hearts and spades show one eye, and some tables play them wild for it.
  const head =
    suit === "H" || suit === "S"
      ? profile(livery)
      : [
          shape(
            livery.hair,
            "M39 24h22c2 6 1 11 3 16 1 4-2 6.5-6 6H42c-4 .5-7-2-6-6 2-5 1-10 3-16z",
          ),
          ...frontFace(livery),
          line("M47.2 41q2.8 1.8 5.6 0", RED, 1),
        ];
  return [
    ...robe(livery),
    patch(livery.trim, "M36 50h28l-2 20.3H38z"),
    line("M36 50.5 38 70M64 50.5 62 70", GOLD, 2),
    line("M39 58l11 6 11-6", GOLD, 1.5),
    ...head,
    shape(PAPER, "M44.5 46.5 50 52l-6 5-6-8zM55.5 46.5 50 52l6 5 6-8z"),
    shape(PAPER, "M54 20c0-8 7-13 16-12-2 7-7 12-16 12z"),
    line("M55 19c3-4 7-7 11-9", INK, 0.5),
    shape(livery.robe, "M39.5 26C31 23 34 15 47 15c13 0 22 5 13.5 11z"),
    shape(GOLD, "M39 24h22v3.8H39z"),
    shape(livery.trim, circle(56, 22.5, 2.3)),
    // A knave on this course carries the flag, not a halberd.
    line("M76 20v46", INK, 2.2),
    line("M76 20v46", GOLD, 1),
    shape(livery.trim, "M77 20l13 5.5L77 31z"),
    shape(livery.skin, circle(76, 58, 3.5)),
  ];
}

/** The upper half of a king, queen or jack. */
export function court(rank: string, suit: Suit | null): SVGElement {
  const figure = rank === "K" ? king : rank === "Q" ? queen : jack;
  return svg("g", {}, ...figure(LIVERIES[suit ?? "none"], suit));
}

/** The medallion where a court's two halves meet. */
export function clasp(suit: Suit | null): SVGElement[] {
  return [
    line("M15.5 70h69", GOLD, 1.6),
    shape(PAPER, circle(50, 70, 6.3)),
    pip(suit, 50, 70, 0.43),
  ];
}

export function jester(): SVGElement[] {
  const bells: [number, number][] = [
    [24.5, 54],
    [75.5, 54],
    [62, 21],
    [25, 101],
    [38, 112],
    [62, 112],
    [75, 101],
    [50, 118],
  ];
  return [
    shape(NAVY, "M41 84 26 99l16-3zM59 84l15 15-16-3zM43 90l7 26 7-26z"),
    shape(RED, "M41 85l-3 25 12-17zM59 85l3 25-12-17z"),
    shape("#fae0c8", "M36 58h28v15c0 11-7 19-14 19s-14-8-14-19z"),
    shape(GOLD, "M42 56c-3-17 2-35 18-36-6 8 0 20-2 36z"),
    shape(RED, "M36 62c0-9-4-15-11-10 0-18 23-18 25 6z"),
    shape(NAVY, "M64 62c0-9 4-15 11-10 0-18-23-18-25 6z"),
    shape(GOLD, "M35 60q15-7 30 0v5q-15-6-30 0z"),
    dots(BLUSH, 3.2, [40.8, 76.5], [59.2, 76.5]),
    line("M41 71q2.8-3.2 5.6 0M53.4 71q2.8-3.2 5.6 0", INK, 1.2),
    dots(RED, 2.1, [50, 75.5]),
    shape(PAPER, "M42.5 80q7.5 2.5 15 0c-2 8.5-13 8.5-15 0z"),
    ...bells.map(([x, y]) => shape(GOLD, circle(x, y, 2.9))),
  ];
}
