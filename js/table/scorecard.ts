/** Below the cards: the scorecard, with each hole's lowest score ringed, and the card counter. */
import { countCell, nameTag, signed } from "../board/text";
import type { Unseen } from "../board/view";
import { type Child, control, html, onResize, setAttributes, setChildren, setText } from "../dom";
import { icon } from "./icons";
import type { HoleScores, ScorecardView } from "./messages";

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

/** The sign beside a score that was changed for ending the hole, such as "×2". */
function finishOf(hole: HoleScores | undefined, seat: number): Child {
  const [finisher, sign, reason] = hole?.finisher ?? [];
  return (
    finisher === seat && html("small", { role: "img", "aria-label": reason, title: reason }, sign)
  );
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
const sheet = (head: Child[], rows: Child[][]) => [
  html("thead", {}, html("tr", {}, ...head)),
  html("tbody", {}, ...rows.map((cells) => html("tr", {}, ...cells))),
];

function byHole({ names, holes, totals, leaders }: ScorecardView, corner: Child): HTMLElement[] {
  const numbers = holes.map(({ marks, current }, at) =>
    html("th", { scope: "col", "aria-current": current && "true" }, `${at + 1}`, ...marksOf(marks)),
  );
  const rows = names.map((name, seat) => [
    heading("row", nameTag(name)),
    ...holes.map((hole) => {
      const points = score(hole.scores?.[seat], hole.winners.includes(seat));
      return html("td", { "data-current": hole.current }, ...points, finishOf(hole, seat));
    }),
    html("td", {}, ...score(totals?.[seat], leaders.includes(seat))),
  ]);
  return sheet([heading("col", corner), ...numbers, heading("col", "Total")], rows);
}

/** One line: all that a match of one hole needs, and the totals of a card that is folded. */
function byPlayer({ names, holes, totals, leaders }: ScorecardView, corner: Child): HTMLElement[] {
  const only = holes.length === 1 ? holes[0] : undefined;
  const scores = names.map((_, seat) =>
    html("td", {}, ...score(totals?.[seat], leaders.includes(seat)), finishOf(only, seat)),
  );
  const label = only ? ["1", ...marksOf(only.marks)] : ["Total"];
  return sheet(
    [heading("col", corner), ...names.map((name) => heading("col", nameTag(name)))],
    [[heading("row", ...label), ...scores]],
  );
}

// A row's height in scorecard.css, and the share of the room that the card may take unasked.
const [ROW, SHARE] = [25, 0.2];

export class Scorecard {
  private readonly table = html("table", { "aria-label": "Scorecard" });
  // A long match scrolls sideways, which has to be possible by keyboard too.
  readonly element = html(
    "div",
    { class: "gw-scorecard", tabindex: 0, role: "group", "aria-label": "Scores" },
    this.table,
  );
  private readonly unfold = control(["Holes"], () => this.toggle(), { class: "gw-unfold" });
  private view: ScorecardView | null = null;
  private room = Infinity;
  private isUnfolded = false;
  private shown = "";

  constructor() {
    onResize(this.element, () => this.centreCurrentHole());
  }

  /** What the card takes from the felt. One that has been unfolded hangs below instead. */
  get height(): number {
    return this.isUnfolded && this.isTall ? 2 * ROW : this.element.offsetHeight;
  }

  /** A card of many players is folded to its totals, if it would crowd the felt out of `room`. */
  show(view: ScorecardView, room: number): void {
    [this.view, this.room] = [view, room];
    setAttributes(this.element, { "data-blank": view.totals === null });
    const key = JSON.stringify([view, this.isTall, this.isUnfolded]);
    if (key === this.shown) return;
    this.shown = key;
    const isLine = view.holes.length === 1 || (this.isTall && !this.isUnfolded);
    setAttributes(this.unfold, { "aria-expanded": String(!isLine) });
    this.table.className = isLine ? "gw-by-player" : "gw-by-hole";
    const hadFocus = this.unfold.matches(":focus");
    const corner = this.isTall ? this.unfold : "Hole";
    setChildren(this.table, ...(isLine ? byPlayer : byHole)(view, corner));
    if (hadFocus) this.unfold.focus({ preventScroll: true });
    this.centreCurrentHole();
  }

  private get isTall(): boolean {
    const { names = [], holes = [] } = this.view ?? {};
    return holes.length > 1 && names.length > 2 && (names.length + 1) * ROW > SHARE * this.room;
  }

  private toggle(): void {
    this.isUnfolded = !this.isUnfolded;
    if (this.view) this.show(this.view, this.room);
    this.element.scrollIntoView({ block: "nearest" });
  }

  private centreCurrentHole(): void {
    const current = this.table.querySelector<HTMLElement>("[aria-current]");
    if (current) this.element.scrollLeft = current.offsetLeft - this.element.clientWidth / 2;
  }
}

/** How many cards of each kind the viewer has not seen. */
export class CardCounter {
  private readonly caption = html("p");
  private readonly ranks = html("ul", { class: "gw-counts" });
  readonly element = html(
    "div",
    { class: "gw-counter", role: "group", "aria-label": "Unseen cards", hidden: true },
    this.caption,
    this.ranks,
  );

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  toggle(): void {
    this.element.hidden = this.isOpen;
  }

  show(unseen: Unseen[], forgets: boolean): void {
    setText(this.caption, forgets ? "Not on view" : "Not yet seen");
    setChildren(this.ranks, ...unseen.map(countCell));
  }
}
