/** The screen that covers the felt while the table is passed to the next player. */
import { cardBack } from "../cards";
import { html, setChildren, setText } from "../dom";
import { Actions } from "./prompt";
import type { Request, TableState } from "./state";

export class Cover {
  readonly element: HTMLElement;
  private readonly heading = html("p", { class: "gw-cover-heading" });
  private readonly moves = html("ul", { class: "gw-cover-moves" });
  private readonly actions: Actions;

  constructor(send: (request: Request) => void) {
    this.actions = new Actions(send);
    const backs = [0, 1, 2].map(() => html("span", { class: "gw-card" }, cardBack()));
    this.element = html(
      "div",
      { class: "gw-cover" },
      html("div", { class: "gw-cover-cards" }, ...backs),
      this.heading,
      this.moves,
      this.actions.element,
    );
  }

  show({ covered, prompt, actions, board }: TableState): void {
    this.element.hidden = !covered;
    setText(this.heading, covered ? prompt.who : "");
    const moves = board.seats
      .filter(({ note }) => covered && note)
      .map(({ name, note }) => html("li", {}, html("bdi", {}, name), " ", note));
    setChildren(this.moves, ...moves);
    this.actions.show(covered ? actions : []);
  }
}
