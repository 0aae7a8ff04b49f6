/** The felt and the cards on it. It draws the view it is given and reports which move was picked. */
import { html, onResize, setAttributes, setChildren } from "../dom";
import "./board.css";
import "./bars.css";
import { chooseLayout, CRAMPED, type Layout } from "./layout";
import { Fan, Piles } from "./piles";
import { faceOf, Seat } from "./seat";
import "./seat.css";
import { type Face, mayAnimate, type Spot } from "./spot";
import "./spot.css";
import type { BoardView, Motion } from "./view";

export { catchKeysOnCell, Keys } from "./keys";
export { countCell } from "./text";
export { type Action, ActionRow, TurnLine } from "./turn-line";
export type { BoardView, Motion } from "./view";

interface Options {
  onMove?: (move: string) => void;
  /** Whether the opponents' cards and the card in hand are buttons too, as in the editor. */
  editable?: boolean;
  /** The height in pixels that the felt should try to keep within. */
  height?: () => number;
}

const DEAL_TIME = 600;
const REVEAL_STEP = 130;
/** A column is seen whole for a moment, and then its cards leave one after another. */
const [BEFORE_LEAVING, LEAVING_STEP] = [1050, 110];
/** A seat that is narrower than this goes without the word after its points. */
const ROOMY = 215;

export class Board {
  readonly element: HTMLElement;
  /** Holds the piles; the table lays the result of a match over them. */
  readonly centre: HTMLElement;
  private readonly piles: Piles;
  private readonly fan = new Fan(() => this.toggleFan(false));
  private readonly areas = {
    left: html("div", { class: "gw-area gw-left" }),
    top: html("div", { class: "gw-area gw-top" }),
    right: html("div", { class: "gw-area gw-right" }),
    bottom: html("div", { class: "gw-area gw-bottom" }),
  };
  private seats: Seat[] = [];
  private view: BoardView | null = null;
  private seated = "";

  constructor(private readonly options: Options = {}) {
    this.piles = new Piles(this.onMove, () => this.toggleFan(), options.editable);
    this.centre = html("div", { class: "gw-centre" }, this.piles.element);
    const { left, top, right, bottom } = this.areas;
    this.element = html(
      "div",
      { class: "gw-board" },
      left,
      top,
      right,
      this.centre,
      bottom,
      this.fan.element,
    );
    // Refitting changes the height, which must not happen while sizes are being reported.
    onResize(this.element, () => requestAnimationFrame(() => this.refit()));
  }

  /** Draw a view. With `motions`, even none, cards slide and turn over; without, they just appear. */
  show(view: BoardView, motions?: Motion[]): void {
    const before = this.view;
    this.view = view;
    if (!before || shapeOf(before) !== shapeOf(view)) this.build(view);
    view.seats.forEach((seat, grid) => this.seats[grid]?.label(seat));
    const leavers = before && motions?.length ? leaving(before, view) : [];
    this.piles.label(view, leavers.length);
    this.fan.show(view.pile.cards);
    this.moveCards(view, motions, leavers);
  }

  /** Light up what an option such as "take B2" or "dump, flip A1" touches. */
  highlight(option: string | null): void {
    const words = option?.split(/[ ,]+/) ?? [];
    const light = (spot: Spot, ...names: (string | undefined)[]) =>
      setAttributes(spot.element, { "data-lit": words.some((word) => names.includes(word)) });
    light(this.piles.stock, "draw");
    light(this.piles.pile, "take", "dump");
    for (const spot of this.seats[0]?.spots ?? []) light(spot, spot.element.dataset.slot);
  }

  /** The buttons as the arrow keys meet them: the two piles, then the viewer's rows. */
  buttonRows(): HTMLElement[][] {
    const own = this.seats[0]?.spots.map((spot) => spot.element) ?? [];
    const { rows = 0, columns = 0 } = this.view ?? {};
    return [
      [this.piles.stock.element, this.piles.pile.element],
      ...Array.from({ length: rows }, (_, row) => own.slice(row * columns, (row + 1) * columns)),
    ];
  }

  get isFanned(): boolean {
    return !this.fan.element.hidden;
  }

  toggleFan(open = !this.isFanned): void {
    if (open === this.isFanned) return;
    const hadFocus = this.element.matches(":focus-within");
    this.fan.element.hidden = !open;
    this.fan.show(this.view?.pile.cards ?? []);
    setAttributes(this.piles.fanButton, { "aria-expanded": String(open) });
    if (hadFocus)
      (open ? this.fan.closeButton : this.piles.fanButton).focus({ preventScroll: true });
  }

  refit(): void {
    if (!this.view) return;
    const { rows, columns } = this.view;
    const [width, height] = [this.element.clientWidth || 720, this.options.height?.() ?? 0];
    const room = { width, height, opponents: this.seats.length - 1, rows, columns };
    const best = chooseLayout(room);
    this.arrange(this.view, best, width);
    // What lies over the piles, such as a result, may need more than was allowed for.
    const actual = this.element.offsetHeight;
    if (best.height <= height && actual > height + 1) {
      this.arrange(
        this.view,
        chooseLayout({ ...room, height: best.height - (actual - height) }),
        width,
      );
    }
  }

  private arrange(view: BoardView, chosen: Layout, width: number): void {
    const { seating, perSide, perRow, namesBeside, minimal, own, other, pile } = chosen;
    const others = this.seats.slice(1).map((seat) => seat.element);
    const sizes = Object.entries({ own, other, pile, width });
    setAttributes(this.element, {
      "data-seating": seating,
      "data-names-beside": namesBeside,
      "data-two-players": others.length === 1,
      "data-minimal": minimal,
      style: [
        ...sizes.map(([name, size]) => `--${name}:${size}px`),
        `--columns:${view.columns};--per-row:${perRow}`,
      ].join(";"),
    });
    const least = Math.min(chosen.ownSeatWidth, others.length === 1 ? chosen.seatWidth : Infinity);
    this.seats.forEach(({ element }, grid) => {
      const room = grid === 0 ? chosen.ownSeatWidth : chosen.seatWidth;
      const isRoomy = (least >= ROOMY || namesBeside) && (grid === 0 || others.length === 1);
      element.dataset.room = isRoomy ? "roomy" : room < CRAMPED ? "cramped" : "snug";
      element.style.setProperty("--seat-width", `${room}px`);
    });
    const seated = `${shapeOf(view)} ${perSide}`;
    if (seated === this.seated) return;
    this.seated = seated;
    setChildren(this.areas.left, ...others.slice(0, perSide));
    setChildren(this.areas.top, ...others.slice(perSide, others.length - perSide));
    setChildren(this.areas.right, ...others.slice(others.length - perSide));
  }

  private readonly onMove = (move: string) => {
    this.toggleFan(false);
    this.options.onMove?.(move);
  };

  private build({ rows, columns, seats }: BoardView): void {
    this.seats = seats.map(
      (_, grid) =>
        new Seat(
          rows,
          columns,
          grid === 0,
          grid === 0 || this.options.editable ? this.onMove : undefined,
        ),
    );
    setChildren(this.areas.bottom, this.seats[0]?.element);
    this.refit();
  }

  /** The spot at a place such as "pile", "hand" or "1:B2". */
  spot(place: string): Spot | undefined {
    return this.view ? this.places(this.view).get(place)?.[0] : undefined;
  }

  private places(view: BoardView) {
    const places = new Map<string, [spot: Spot, face: Face, column: number]>([
      ["stock", [this.piles.stock, view.stock.count > 0 ? "back" : null, 0]],
      ["pile", [this.piles.pile, view.pile.cards.at(-1) ?? null, 0]],
      ["hand", [this.piles.hand, view.hand && (view.hand.card ?? "back"), 0]],
    ]);
    view.seats.forEach(({ slots }, grid) => {
      slots.forEach((slot, index) => {
        const spot = this.seats[grid]?.spots[index];
        if (spot) places.set(`${grid}:${slot.slot}`, [spot, faceOf(slot), index % view.columns]);
      });
    });
    return places;
  }

  private moveCards(view: BoardView, motions: Motion[] | undefined, leavers: string[]): void {
    const places = this.places(view);
    // Cards that have left are the top ones of the pile. They are first drawn where they lay.
    const pile = view.pile.cards;
    const lifted = new Map(leavers.map((at, n) => [at, pile.at(n - leavers.length) ?? null]));
    lifted.set("pile", pile.at(-1 - leavers.length) ?? null);
    // Every origin is read before any card is redrawn, since one place can be both end and start.
    const moves = motions ?? [];
    const stagger = moves.length > 3 ? DEAL_TIME / moves.length : 0;
    const arrivals = new Map(
      moves.map(([from, to], order) => [to, { origin: places.get(from)?.[0].origin(), order }]),
    );
    const revealing = view.seats.every(({ slots }) =>
      slots.every(({ lies }) => lies === "up" || lies === "gone"),
    );
    for (const [name, [spot, final, column]] of places) {
      const face = lifted.get(name) ?? final;
      const arrival = arrivals.get(name);
      if (arrival?.origin) spot.show(face, arrival.origin, arrival.order * stagger);
      else spot.show(face, motions ? "turn" : "still", revealing ? (column + 1) * REVEAL_STEP : 0);
    }
    leavers.forEach((at, order) =>
      places.get(at)?.[0].sendTo(this.piles.pile, BEFORE_LEAVING + order * LEAVING_STEP),
    );
  }
}

/** The places whose cards have left since the last view, column by column, if cards may move. */
function leaving(before: BoardView, view: BoardView): string[] {
  if (!mayAnimate()) return [];
  const gone = ({ seats }: BoardView) =>
    seats.flatMap(({ slots }, grid) =>
      slots.filter(({ lies }) => lies === "gone").map(({ slot }) => `${grid}:${slot}`),
    );
  const earlier = gone(before);
  return gone(view)
    .filter((place) => !earlier.includes(place))
    .sort();
}

const shapeOf = ({ rows, columns, seats }: BoardView) => `${seats.length} ${rows} ${columns}`;
