import { svg } from "../dom";
import { circle, GOLD, line, PAPER, patch } from "./shapes";

const CLARET = "#8c2236";
const DEEP_CLARET = "#6f182a";
const [LEFT, TOP, WIDTH, HEIGHT] = [6, 6, 88, 128];
const [ACROSS, DOWN] = [4, 4];

/** Argyle: solid diamonds, crossed by a lattice of stitches that is half a diamond out of step. */
function argyle(): SVGElement[] {
  const [dx, dy] = [WIDTH / ACROSS / 2, HEIGHT / DOWN / 2];
  let diamonds = "";
  let stitches = "";
  for (let cell = 0; cell < ACROSS * DOWN; cell++) {
    const x = LEFT + dx * (2 * (cell % ACROSS) + 1);
    const y = TOP + dy * (2 * Math.floor(cell / ACROSS) + 1);
    diamonds += `M${x} ${y - dy}l${dx} ${dy} ${-dx} ${dy} ${-dx} ${-dy}z`;
    stitches += `M${x - dx} ${y - dy}l${2 * dx} ${2 * dy}m0 ${-2 * dy}l${-2 * dx} ${2 * dy}`;
  }
  return [patch(DEEP_CLARET, diamonds), line(stitches, `${GOLD}66`, 0.6)];
}

export function back(): SVGElement[] {
  const field = { x: LEFT, y: TOP, width: WIDTH, height: HEIGHT, rx: 4 };
  return [
    svg("rect", { ...field, fill: CLARET }),
    ...argyle(),
    svg("rect", { ...field, fill: "none", stroke: PAPER, "stroke-width": 2 }),
    patch(DEEP_CLARET, circle(50, 70, 22)),
    line(circle(50, 70, 22), GOLD, 1.4),
    line(circle(50, 70, 19), `${GOLD}88`, 0.5),
    patch(`${GOLD}55`, "M39 80a10 3 0 1 0 20 0a10 3 0 1 0-20 0z"),
    line("M46.5 80V57", PAPER, 1.4),
    patch(GOLD, "M47.5 57 61 62.2l-13.5 5.2z"),
    patch(PAPER, circle(53.5, 79, 1.9)),
  ];
}
