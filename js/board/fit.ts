/** Choosing how to seat the players, and how large the cards can be, in the room available. */

interface Room {
  width: number;
  /** A wish, not a limit: the felt grows rather than let cards become unreadable. */
  height: number;
  opponents: number;
  rows: number;
  columns: number;
}

export interface Fit {
  /** "across": opponents along the top. "ring": down the sides too. "facing": to the right. */
  seating: "across" | "ring" | "facing";
  /** How many opponents sit down each side of a ring. */
  perSide: number;
  /** The most opponents in one row. */
  abreast: number;
  /** Whether there is room for the names beside the grids rather than above them. */
  namesBeside: boolean;
  /** Card widths in pixels: the viewer's, the opponents' and the piles'. */
  own: number;
  other: number;
  pile: number;
  height: number;
}

// These follow board.css and seat.css.
const PITCH = { across: 1.09, down: 1.48 };
const [MARGIN, SEAT_MARGIN, NAME, NOTE, SUMS, PILE_TRIM] = [24, 18, 28, 32, 22, 56];
const ROOMY_TRIM = 88;
// Card widths: the viewer's range, the least that shows a picture, and the least that can be read.
const [LARGEST, SMALLEST, PICTURED, LEGIBLE] = [98, 54, 46, 28];

function* candidates(room: Room, own: number): Generator<Fit> {
  const { opponents, rows, columns } = room;
  const width = room.width - MARGIN;
  const wide = (card: number) => columns * card * PITCH.across + SEAT_MARGIN;
  const tall = (card: number) => rows * card * PITCH.down + SUMS;
  const within = (space: number, share: number) =>
    Math.floor(Math.min(own * share, (space - SEAT_MARGIN) / columns / PITCH.across));
  const pile = Math.round(Math.min(Math.max(own * 0.86, SMALLEST), width / 4.9));
  const namesBeside = width - wide(own) >= 330;
  const middle = pile * 1.4 + PILE_TRIM + MARGIN;
  const plain = { perSide: 0, abreast: opponents, namesBeside, own, pile };

  for (let abreast = opponents; abreast >= 1; abreast--) {
    const other = within(width / abreast, 0.74);
    const mine = tall(own) + (namesBeside ? 0 : NAME + NOTE);
    const theirs = tall(other) + (namesBeside && opponents === 1 ? 0 : NAME + NOTE);
    const height = middle + mine + Math.ceil(opponents / abreast) * theirs;
    yield { ...plain, seating: "across", abreast, other, height };
  }
  for (const perSide of [1, 2].filter((count) => opponents > 2 * count)) {
    const beside = (width - Math.max(wide(own) + 2 * SEAT_MARGIN, 4.9 * pile)) / 2;
    const other = within(Math.min(beside, width / (opponents - 2 * perSide)), 0.74);
    const theirs = tall(other) + NAME + NOTE;
    const height = theirs + Math.max(perSide * theirs, middle + tall(own) + NAME + NOTE);
    yield { ...plain, seating: "ring", perSide, namesBeside: false, other, height };
  }
  for (const tiers of opponents > 1 ? [1, 2] : [1]) {
    const abreast = Math.ceil(opponents / tiers);
    const space = (width - wide(own) - 2 * pile - 80) / abreast;
    const other = within(space, opponents === 1 ? 0.84 : 0.74);
    const tallest = Math.max(tall(own) + ROOMY_TRIM, tiers * (tall(other) + NAME + NOTE));
    const height = MARGIN + tallest;
    if (other > own * (opponents === 1 ? 0.7 : 0.45)) {
      yield { ...plain, seating: "facing", namesBeside: false, abreast, other, height };
    }
  }
}

function merit({ seating, own, other, height }: Fit, room: Room): number {
  const plain = room.opponents === 1 && other < PICTURED ? 35 : 0;
  const size = own + 2 * other - plain - 40 * Math.max(0, LEGIBLE - other);
  const scrolling = height > room.height ? 60 + 0.45 * (height - room.height) : 0;
  // Facing across the width is less like a real table, so it has to earn its place with larger cards.
  return size * (seating === "facing" ? 0.6 : 1) - scrolling;
}

export function fit(room: Room): Fit {
  const widest = Math.floor((room.width - MARGIN - 2 * SEAT_MARGIN) / room.columns / PITCH.across);
  const all: Fit[] = [];
  for (let own = Math.min(LARGEST, widest); own >= Math.min(SMALLEST, widest); own -= 2) {
    all.push(...candidates(room, own));
  }
  return all.reduce((best, next) => (merit(next, room) > merit(best, room) ? next : best));
}
