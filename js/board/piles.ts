/** The middle of the table: the draw pile, the discard pile and the card in hand. */
import { type Card, cardBack, cardFace, cardPicture } from "../cards";
import { button, type Child, html, setAttributes, setChildren, setText } from "../dom";
import { Spot } from "./spot";
import type { BoardView } from "./view";

const caption = (...text: Child[]) =>
  html("span", { class: "gw-caption", "aria-hidden": "true" }, ...text);

export class Piles {
  readonly element: HTMLElement;
  readonly stock: Spot;
  readonly pile: Spot;
  readonly hand: Spot;
  private readonly underStock = html("span", { class: "gw-under gw-card" }, cardBack());
  private readonly underPile = html("span", { class: "gw-under gw-card" });
  private readonly stockCount = html("b");
  private readonly pileCount = html("b");
  private readonly handPlace: HTMLElement;
  readonly fanButton: HTMLButtonElement;

  constructor(onMove: (move: string) => void, onFan: () => void, handIsButton = false) {
    this.hand = new Spot(handIsButton ? onMove : undefined);
    this.stock = new Spot(onMove);
    this.pile = new Spot(onMove);
    this.fanButton = button(["Discards ", this.pileCount], onFan, {
      class: "gw-caption gw-fan-button",
      title: "Fan out the discards (F)",
      "aria-expanded": "false",
    });
    const stockLabel = caption("Draw ", this.stockCount);
    this.handPlace = html(
      "div",
      { class: "gw-place gw-hand" },
      this.hand.element,
      caption("In hand"),
    );
    this.element = html(
      "div",
      { class: "gw-piles" },
      html("div", { class: "gw-place gw-stock" }, this.underStock, this.stock.element, stockLabel),
      html(
        "div",
        { class: "gw-place gw-discards" },
        this.underPile,
        this.pile.element,
        this.fanButton,
      ),
      this.handPlace,
    );
  }

  /** Update everything but the three top cards' pictures, which the board moves. */
  label({ stock, pile, hand }: BoardView, yetToLand: number): void {
    const [top, second] = [pile.cards.at(-1), pile.cards.at(-2 - yetToLand)];
    const left =
      stock.count > 0
        ? `${stock.count} ${stock.count === 1 ? "card" : "cards"}`
        : "empty: the discards will be shuffled";
    this.stock.describe(`Draw pile, ${left}`, stock.move);
    this.pile.describe(`Discard pile, ${top?.name ?? "empty"}`, pile.move);
    this.hand.describe(
      hand ? `${hand.label}: ${hand.card?.name ?? "a hidden card"}` : "No card in hand",
    );
    this.underStock.hidden = stock.count < 2;
    setChildren(this.underPile, second && cardFace(second));
    setText(this.stockCount, String(stock.count));
    setText(this.pileCount, String(pile.cards.length));
    setAttributes(this.handPlace, { "data-held": hand !== null });
  }
}

/** The whole discard pile, spread out over the middle of the table. */
export class Fan {
  readonly element: HTMLElement;
  readonly closeButton: HTMLButtonElement;
  private readonly spread = html("div", { class: "gw-spread" });
  private shown = "";

  constructor(onClose: () => void) {
    this.closeButton = button("Gather up", onClose);
    this.element = html(
      "div",
      { class: "gw-fan", role: "group", "aria-label": "The discards, oldest first", hidden: true },
      this.spread,
      this.closeButton,
    );
    this.spread.addEventListener("click", onClose);
  }

  show(cards: Card[]): void {
    const key = JSON.stringify(cards);
    if (this.element.hidden || key === this.shown) return;
    this.shown = key;
    setChildren(
      this.spread,
      ...cards.map(cardPicture),
      cards.length === 0 && "The discard pile is empty.",
    );
  }
}
