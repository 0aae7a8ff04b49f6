/** The whole discard pile, spread out over the middle of the table. */
import { type Card, cardFace, cardName } from "../cards";
import { button, html, setChildren } from "../dom";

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
    const drawn = cards.map((card) =>
      html("span", { class: "gw-card", role: "img", "aria-label": cardName(card) }, cardFace(card)),
    );
    setChildren(this.spread, ...drawn, cards.length === 0 && "The discard pile is empty.");
  }
}
