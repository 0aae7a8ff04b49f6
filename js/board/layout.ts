/** Choosing how to seat the players, and how large the cards can be, in the room available. */

interface Room {
  width: number;
  /** The board grows past this, rather than let cards become unreadable. */
  height: number;
  opponents: number;
  rows: number;
  columns: number;
}

export interface Layout {
  /**
   * "across": opponents along the top. "ring": down the sides too. "facing": to the right.
   * "compact": along the top, with the piles beside the viewer's cards rather than above them.
   */
  seating: "across" | "ring" | "facing" | "compact";
  /** How many opponents sit down each side of a ring. */
  perSide: number;
  /** The most opponents in one row. */
  perRow: number;
  /** Whether there is room for the names beside the grids rather than above them. */
  namesBeside: boolean;
  /** Whether the opponents go without their column sums and last moves, as a last resort. */
  minimal: boolean;
  /** Card widths in pixels: the viewer's, the opponents' and the piles'. */
  own: number;
  other: number;
  pile: number;
  /** The width that each opponent has for a name and a note, and that the viewer has. */
  seatWidth: number;
  ownSeatWidth: number;
  height: number;
}

// These follow board.css and seat.css.
const PITCH = { across: 1.09, down: 1.48 };
const [MARGIN, SEAT_MARGIN, NAME, NOTE, LINE, SUMS, PILE_PADDING] = [24, 18, 28, 32, 14, 22, 56];
const [ROOMY_PADDING, WIDEST_SEAT, NARROWEST_NAMED_SEAT] = [88, 220, 84];
/** A seat that is narrower than this has no initials, and a third line for its note. */
export const CRAMPED = 128;
// Card widths: the viewer's range, the least that shows a picture, and the least that can be read.
const [LARGEST, PICTURED, LEGIBLE, TINY] = [98, 46, 28, 24];

/** Every seating that fits the width, with the viewer's cards `own` pixels wide. */
function* candidates(room: Room, own: number): Generator<Layout> {
  const { opponents, rows, columns } = room;
  const width = room.width - MARGIN;
  const wide = (card: number) => columns * card * PITCH.across + SEAT_MARGIN;
  const tall = (card: number) => rows * card * PITCH.down + SUMS;
  const share = (space: number, most: number) => ({
    other: Math.floor(Math.min(own * most, (space - SEAT_MARGIN) / columns / PITCH.across)),
    seatWidth: Math.floor(Math.min(space - 4, WIDEST_SEAT)),
  });
  const seated = ({ other, seatWidth }: ReturnType<typeof share>) =>
    tall(other) + NAME + NOTE + (seatWidth < CRAMPED ? LINE : 0);
  const pile = Math.round(Math.min(Math.max(own * 0.86, Math.min(own, 50)), width / 4.9));
  const namesBeside = width - wide(own) >= 330;
  const middle = pile * 1.4 + PILE_PADDING + MARGIN;
  const ownSeatWidth = Math.max(wide(own), WIDEST_SEAT);
  const plain = {
    perSide: 0,
    perRow: opponents,
    namesBeside: false,
    minimal: false,
    own,
    pile,
    ownSeatWidth,
  };

  for (let perRow = opponents; perRow >= 1; perRow--) {
    const seatRows = Math.ceil(opponents / perRow);
    for (const most of [0.74, 0.62, 0.53]) {
      const seats = { ...plain, ...share(width / perRow, most), perRow };
      const theirs = seated(seats);
      const mine = tall(own) + (namesBeside ? 0 : NAME + NOTE);
      const top = namesBeside && opponents === 1 ? tall(seats.other) : seatRows * theirs;
      yield { ...seats, seating: "across", namesBeside, height: middle + mine + top };

      if (width < wide(own) + 3.6 * pile + 44) continue;
      const ownRow = Math.max(tall(own), NAME + pile * 1.4 + 38 + NOTE);
      const compact = { ...seats, seating: "compact", ownSeatWidth: 3.6 * pile + 28 } as const;
      yield { ...compact, height: MARGIN + 4 + ownRow + seatRows * theirs };
      const height = 8 + ownRow + seatRows * (tall(seats.other) + 4);
      yield { ...compact, minimal: true, height };
    }
  }
  for (const perSide of [1, 2].filter((count) => opponents > 2 * count)) {
    const beside = (width - Math.max(wide(own) + 2 * SEAT_MARGIN, 4.9 * pile)) / 2;
    const perRow = opponents - 2 * perSide;
    const seats = share(Math.min(beside, width / perRow), 0.74);
    const theirs = seated(seats);
    const height = MARGIN + theirs + Math.max(perSide * theirs, middle + tall(own) + NAME + 8);
    yield { ...plain, ...seats, seating: "ring", perSide, perRow, height };
  }
  for (const seatRows of opponents > 1 ? [1, 2] : [1]) {
    const perRow = Math.ceil(opponents / seatRows);
    const space = (width - wide(own) - 2 * pile - 62) / perRow;
    const seats = share(space, opponents === 1 ? 0.9 : 0.74);
    const theirs = seatRows * seated(seats);
    const height = MARGIN + Math.max(tall(own) + ROOMY_PADDING, 2.8 * pile + 96, theirs);
    if (seats.other > own * (opponents === 1 ? 0.7 : 0.45)) {
      yield { ...plain, ...seats, seating: "facing", perRow, ownSeatWidth: wide(own), height };
    }
  }
}

/** Larger cards are better. Unreadable ones, cut names and scrolling are penalised. */
function rating({ seating, minimal, own, other, seatWidth, height }: Layout, room: Room): number {
  const plain = room.opponents === 1 && other < PICTURED ? 35 : 0;
  const unread = 8 * Math.max(0, LEGIBLE - other) + (other < TINY ? 1000 * (TINY - other) : 0);
  const unnamed = 20 * Math.max(0, NARROWEST_NAMED_SEAT - seatWidth) - seatWidth / 100;
  const scrolling = height > room.height ? 200 + 0.45 * (height - room.height) : 0;
  // A seating that looks less like a real table wins only if its cards are clearly larger.
  const likeness = { across: 1, ring: 1, compact: 0.62, facing: 0.66 }[seating];
  return (own + 2 * other - plain) * likeness - (minimal ? 70 : 0) - unread - unnamed - scrolling;
}

export function chooseLayout(room: Room): Layout {
  const widest = Math.floor((room.width - MARGIN - 2 * SEAT_MARGIN) / room.columns / PITCH.across);
  const all: Layout[] = [];
  for (let own = Math.min(LARGEST, widest); own >= Math.min(PICTURED, widest); own -= 2) {
    all.push(...candidates(room, own));
  }
  return all.reduce((best, next) => (rating(next, room) > rating(best, room) ? next : best));
}
