/** Number cards: a hole of golf under a sky that warms as the number rises. Below 0 it is night. */
import { svg } from "../dom";
import { circle, GOLD, INK, LETTERS, line, PAPER, patch } from "./shapes";

type Sky = [hue: number, saturation: number, lightness: number];

/** The sky at some numbers. Those between them are blended, so that each has its own shade. */
const SKIES: [number, Sky][] = [
  [-25, [275, 55, 24]],
  [-2, [240, 48, 38]],
  [-1, [218, 64, 42]],
  [0, [203, 85, 86]],
  [1, [176, 56, 78]],
  [4, [88, 58, 75]],
  [5, [58, 80, 75]],
  [8, [36, 100, 70]],
  [12, [2, 92, 70]],
  [25, [-62, 58, 68]],
];
const TO_THE_FOOT = "V130q0 5-5 5H10q-5 0-5-5z";
const FAR_HILL = `M5 111c14-10 28-9 44-2s30 1 46-7${TO_THE_FOOT}`;
const NEAR_HILL = `M5 125c20 2 34-3 50-7s28-2 40 2${TO_THE_FOOT}`;
const STARS = [circle(52, 14, 1), circle(66, 24, 0.8), circle(14, 92, 0.9), circle(88, 44, 0.8)];
const MOON = "M80 11a8 8 0 1 0 8.5 11A7 7 0 0 1 80 11z";
const [DIGIT_WIDTH, NARROW_WIDTH, SPACING] = [12, 6, 5];

/** The colour of a number's sky, or of a hill that lies `depth` steps in front of it. */
function colour(value: number, depth = 0): string {
  const next = SKIES.findIndex(([at], index) => index > 0 && at >= value);
  const [[from, low], [to, high]] = SKIES.slice(next - 1) as [[number, Sky], [number, Sky]];
  const blend = (part: 0 | 1 | 2, step: number) =>
    Math.round(
      low[part] + ((high[part] - low[part]) * (value - from)) / (to - from) - step * depth,
    );
  return `hsl(${blend(0, 4)},${blend(1, 9)}%,${blend(2, value < 0 ? 8 : 11)}%)`;
}

/** A number centred on a point, and narrowed if need be. A 6 or a 9 is underlined. */
function numeral(value: number, x: number, y: number, scale: number, widest: number): SVGElement {
  let width = -SPACING;
  const digits = Array.from(String(value), (digit) => {
    const left = width + SPACING;
    width = left + ("-1".includes(digit) ? NARROW_WIDTH : DIGIT_WIDTH);
    const underline = [6, 9].includes(Math.abs(value)) && digit !== "-" ? "M2.5 22.8h7" : "";
    return svg("path", { d: `${LETTERS[digit]}${underline}`, transform: `translate(${left})` });
  });
  const across = Math.min(scale, widest / width).toFixed(2);
  const transform = `translate(${x} ${y}) scale(${across} ${scale}) translate(${-width / 2} -9)`;
  const stroke = value < 0 ? PAPER : INK;
  return svg("g", { fill: "none", stroke, "stroke-width": 3.3, transform }, ...digits);
}

const sky = (value: number) =>
  svg("rect", { x: 5, y: 5, width: 90, height: 130, rx: 5, fill: colour(value) });

export function fullNumber(value: number): SVGElement[] {
  return [
    sky(value),
    value < 0 ? patch(GOLD, MOON + STARS.join("")) : patch("#fff9", circle(80, 20, 8)),
    patch(colour(value, 1), FAR_HILL),
    patch(colour(value, 2), NEAR_HILL),
    patch("#0005", "M72 126a6 2 0 1 0 12 0a6 2 0 1 0-12 0z"),
    line("M78 126v-26", PAPER, 1.5),
    patch(PAPER, `M78 99l11 4.5-11 4.5z${circle(62, 127, 2.3)}`),
    numeral(value, 18, 18, 0.75, 16),
    numeral(value, 50, 62, 2.75, 66),
  ];
}

export function compactNumber(value: number): SVGElement[] {
  return [sky(value), patch(colour(value, 1.5), NEAR_HILL), numeral(value, 50, 60, 3.4, 68)];
}
