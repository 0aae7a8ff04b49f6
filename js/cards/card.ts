export type Suit = "S" | "H" | "D" | "C";

/** A rank is "A", "2" to "10", "J", "Q", "K" or "JK". Jokers and typed cards may have no suit. */
export interface Card {
  rank: string;
  suit?: Suit | null;
}

const RANK_NAMES: Record<string, string> = {
  A: "ace",
  J: "jack",
  Q: "queen",
  K: "king",
  JK: "joker",
};
const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/** "king of spades", "7 of hearts", "joker". */
export function cardName({ rank, suit }: Card): string {
  const name = RANK_NAMES[rank] ?? rank;
  return suit ? `${name} of ${SUIT_NAMES[suit]}` : name;
}
