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
   * "phone": one opponent at the top, with the piles beside them.
   */
  seating: "across" | "ring" | "facing" | "compact" | "phone";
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
const [ROOMY_PADDING, SIDE_NAME, WIDEST_SEAT, NARROWEST_NAMED_SEAT] = [78, 195, 220, 84];
const [PHONE, PHONE_PILE] = [400, 40];
/** A seat that is narrower than this has no initials, and a third line for its note. */
export const CRAMPED = 128;
// Card widths: the viewer's range, the least that shows a picture, and the least that can be read.
const [LARGEST, SMALLEST, PICTURED, LEGIBLE, TINY, TINIEST] = [98, 34, 46, 28, 24, 19];

/** Every seating that fits the width, with the viewer's cards `own` pixels wide. */
function* candidates(room: Room, own: number, minimal: boolean): Generator<Layout> {
  const { opponents, rows, columns } = room;
  const width = room.width - MARGIN;
  const wide = (card: number) => columns * card * PITCH.across + SEAT_MARGIN;
  const tall = (card: number) => rows * card * PITCH.down + SUMS;
  /** Size the opponents' cards at up to `most` of the viewer's, each seat having `space`. */
  const share = (space: number, most: number) => {
    const inside = space - (minimal ? SEAT_MARGIN / 3 : SEAT_MARGIN);
    const other = Math.floor(Math.min(own * most, inside / columns / PITCH.across));
    const seatWidth = Math.floor(Math.min(space - 4, Math.max(WIDEST_SEAT, wide(other))));
    const words = minimal ? 4 : NAME + NOTE + (seatWidth < CRAMPED ? LINE : 0);
    return [{ other, seatWidth }, tall(other) + words] as const;
  };
  const pile = Math.round(
    Math.min(Math.max(own * 0.86, minimal ? Math.min(own + 4, 50) : PICTURED), width / 4.9),
  );
  const namesBeside = width - wide(own) >= 330 && !minimal;
  const middle = pile * 1.4 + PILE_PADDING + MARGIN;
  const mine = tall(own) + NAME + NOTE;
  const edge = minimal ? 8 : MARGIN;
  const ownSeatWidth = Math.max(wide(own), WIDEST_SEAT);
  const plain = { perSide: 0, perRow: 1, namesBeside: false, minimal, own, pile, ownSeatWidth };

  for (let seatRows = 1; seatRows <= opponents; seatRows++) {
    const perRow = Math.ceil(opponents / seatRows);
    for (const most of [0.74, 0.62, 0.53]) {
      const [sizes, theirs] = share(width / perRow, most);
      const seats = { ...plain, ...sizes, perRow };
      const top = namesBeside && opponents === 1 ? tall(seats.other) : seatRows * theirs;
      const height = middle + (namesBeside ? tall(own) : mine) + top;
      yield { ...seats, seating: "across", namesBeside, height };

      if (width < wide(own) + 3.6 * pile + 44) continue;
      const ownRow = Math.max(tall(own), NAME + pile * 1.4 + 38 + NOTE);
      const compact = { ...seats, seating: "compact", ownSeatWidth: 3.6 * pile + 28 } as const;
      yield { ...compact, height: edge + 4 + ownRow + seatRows * theirs };
    }
    // Facing the viewer, the piles lie two abreast, or in one column if the room is short.
    const beside = width - wide(own) - (minimal ? pile + 34 : 2 * pile + 62);
    const piles = minimal ? 4.2 * pile + 106 : 2.8 * pile + 96;
    for (const most of opponents === 1 ? [1] : [0.74, 0.6]) {
      const [sizes, theirs] = share(beside / perRow, most);
      const seats = { ...plain, ...sizes, perRow, ownSeatWidth: wide(own) };
      if (seats.other < own * (opponents === 1 ? 0.7 : 0.45)) continue;
      const ownRow = opponents === 1 ? tall(own) + ROOMY_PADDING : mine;
      const height = edge + Math.max(ownRow, piles, seatRows * theirs);
      yield { ...seats, seating: "facing", height };

      if (opponents > 1 || minimal || beside < wide(own) + 2 * SIDE_NAME) continue;
      const lower = edge + Math.max(tall(own), piles);
      yield { ...seats, seating: "facing", namesBeside: true, height: lower };
    }
  }
  for (const perSide of [1, 2].filter((count) => opponents > 2 * count)) {
    const beside = (width - Math.max(wide(own) + 2 * SEAT_MARGIN, 4.9 * pile)) / 2;
    const perRow = opponents - 2 * perSide;
    const [sizes, theirs] = share(Math.min(beside, width / perRow), 0.74);
    const height = MARGIN + theirs + Math.max(perSide * theirs, middle + tall(own) + NAME + 8);
    yield { ...plain, ...sizes, seating: "ring", perSide, perRow, height };
  }
  if (opponents === 1 && !minimal && own >= PICTURED && room.width < PHONE) {
    const [sizes, theirs] = share(width - 2 * PHONE_PILE - 46, 0.74);
    const height = MARGIN + Math.max(theirs, 2.8 * PHONE_PILE + 80) + mine;
    yield { ...plain, ...sizes, pile: PHONE_PILE, seating: "phone", height };
  }
}

/** Larger cards are better. Unreadable ones, cut names and scrolling are penalised. */
function rating({ seating, minimal, own, other, seatWidth, height }: Layout, room: Room): number {
  const under = (least: number, size: number) => Math.max(0, least - size);
  const plain = room.opponents === 1 && other < PICTURED ? 35 : 0;
  const small = 5 * under(PICTURED, own) + (minimal ? 70 : 0);
  // People expect to scroll on a phone, so there it is no reason for the tiniest cards.
  const [least, forScrolling] = room.width < PHONE ? [TINY, 0] : [TINIEST, 300];
  const unread = 8 * under(LEGIBLE, other) + 20 * under(TINY, other) + 1000 * under(least, other);
  const unnamed = 20 * under(NARROWEST_NAMED_SEAT, seatWidth) - seatWidth / 100;
  const excess = height - room.height;
  const scrolling = excess > 0 ? forScrolling + 0.6 * excess : 0;
  // A seating that looks less like a real table wins only if its cards are clearly larger.
  const likeness = { across: 1, ring: 1, compact: 0.62, facing: 0.63, phone: 0.9 }[seating];
  return (own + 2 * other - plain) * likeness - small - unread - unnamed - scrolling;
}

export function chooseLayout(room: Room): Layout {
  const widest = Math.floor((room.width - MARGIN - 2 * SEAT_MARGIN) / room.columns / PITCH.across);
  const all: Layout[] = [];
  for (let own = Math.min(LARGEST, widest); own >= Math.min(SMALLEST, widest); own -= 2) {
    all.push(...candidates(room, own, false), ...candidates(room, own, true));
  }
  return all.reduce((best, next) => (rating(next, room) > rating(best, room) ? next : best));
}
