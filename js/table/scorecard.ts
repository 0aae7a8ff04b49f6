/** A golf scorecard: a column for each hole, with each hole's lowest score ringed. */
import { signed } from "../board/format";
import { type Child, html, setChildren } from "../dom";
import { icon } from "./icons";
import type { ScorecardView } from "./state";

const MARKS = { undo: "a move was taken back", advice: "played with advice" } as const;
const marksIn = (marks: string[]) => (["undo", "advice"] as const).filter((m) => marks.includes(m));
const spoken = (text: string) => html("span", { class: "gw-spoken" }, text);

function score(points: number | undefined, lowest: boolean): Child[] {
  if (points === undefined) return [];
  return [
    html("span", { class: "gw-score", "data-lowest": lowest }, signed(points)),
    lowest && spoken(", lowest"),
  ];
}

function marksOf(marks: string[]): HTMLElement[] {
  return marksIn(marks).map((mark) =>
    html(
      "span",
      { class: "gw-mark", role: "img", "aria-label": MARKS[mark], title: MARKS[mark] },
      icon(mark),
    ),
  );
}

const heading = (scope: "col" | "row", ...text: Child[]) => html("th", { scope }, ...text);
const player = (name: string) => html("bdi", { title: name }, name);
const sheet = (head: Child[], rows: Child[][]) => [
  html("thead", {}, html("tr", {}, ...head)),
  html("tbody", {}, ...rows.map((cells) => html("tr", {}, ...cells))),
];

function byHole({ names, holes, totals, leaders }: ScorecardView): HTMLElement[] {
  const numbers = holes.map(({ marks, current }, at) =>
    html("th", { scope: "col", "aria-current": current && "true" }, `${at + 1}`, ...marksOf(marks)),
  );
  const rows = names.map((name, seat) => [
    heading("row", player(name)),
    ...holes.map(({ scores, winners, current }) =>
      html("td", { "data-current": current }, ...score(scores?.[seat], winners.includes(seat))),
    ),
    html("td", {}, ...score(totals?.[seat], leaders.includes(seat))),
  ]);
  return sheet([heading("col", "Hole"), ...numbers, heading("col", "Total")], rows);
}

/** A match of one hole needs no totals, and only one line. */
function byPlayer({ names, holes, totals, leaders }: ScorecardView): HTMLElement[] {
  const scores = names.map((_, seat) =>
    html("td", {}, ...score(totals?.[seat], leaders.includes(seat))),
  );
  return sheet(
    [heading("col", "Hole"), ...names.map((name) => heading("col", player(name)))],
    [[heading("row", "1", ...marksOf(holes[0]?.marks ?? [])), ...scores]],
  );
}

export class Scorecard {
  private readonly table = html("table", { "aria-label": "Scorecard" });
  // A long match scrolls sideways, which has to be possible by keyboard too.
  readonly element = html(
    "div",
    { class: "gw-scorecard", tabindex: 0, role: "group", "aria-label": "Scores" },
    this.table,
  );
  private shown = "";

  constructor() {
    new ResizeObserver(() => this.centreCurrentHole()).observe(this.element);
  }

  show(view: ScorecardView): void {
    const key = JSON.stringify(view);
    if (key === this.shown) return;
    this.shown = key;
    const single = view.holes.length === 1;
    this.table.className = single ? "gw-by-player" : "gw-by-hole";
    setChildren(this.table, ...(single ? byPlayer(view) : byHole(view)));
    this.centreCurrentHole();
  }

  private centreCurrentHole(): void {
    const current = this.table.querySelector<HTMLElement>("[aria-current]");
    if (current) this.element.scrollLeft = current.offsetLeft - this.element.clientWidth / 2;
  }
}
