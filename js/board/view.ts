// Written by scripts/write_messages.py from golfwidget/widgets/board.py. Change it there.

export type Suit = "S" | "H" | "D" | "C";

export type Motion = [string, string];

/** A card. Jokers and number cards have no suit, and a typed card need not have one. */
export interface CardView {
  rank: string;
  suit: Suit | null;
  is_number: boolean;
  name: string;
}

/** A place in a grid. */
export interface SlotView {
  slot: string;
  card: CardView | null;
  lies: "up" | "down" | "peeked" | "remembered" | "gone";
  stands_for: string | null;
  move: string | null;
}

/** One term of a score: a column, another match, a set, or what the end of the hole adds. */
export interface PartView {
  label: string;
  points: number | null;
  slots: number[];
  match: string;
}

/** A word or two that is shown briefly over a player's cards, such as "Pair!". */
export interface MomentView {
  text: string;
  tone: "match" | "ending" | "penalty" | "win";
  slots: number[];
}

/** A player's cards, and what they make. */
export interface GridView {
  slots: SlotView[];
  parts: PartView[];
}

/** A player and their grid. */
export interface SeatView {
  slots: SlotView[];
  parts: PartView[];
  seat: number;
  name: string;
  to_move: boolean;
  won: boolean;
  points: number | null;
  points_label: string;
  sum: string;
  note: string;
  moment: MomentView | null;
}

/** The draw pile. */
export interface StockView {
  count: number;
  move: string | null;
}

/** The discards, with the top one last. */
export interface PileView {
  cards: CardView[];
  move: string | null;
}

/** The card that is being held. */
export interface HandView {
  card: CardView | null;
  label: string;
}

/** All that lies on the felt. The viewer's seat is first, then the others in turn order. */
export interface BoardView {
  rows: number;
  columns: number;
  seats: SeatView[];
  stock: StockView;
  pile: PileView;
  hand: HandView | null;
}

/** How many cards of one kind the viewer has not seen. */
export interface Unseen {
  kind: string;
  label: string;
  said: string;
  count: number;
  of: number;
}

/** A button for a move that has no card to click. */
export interface MoveButton {
  move: string;
  label: string;
  key: string;
  hint: string;
}
