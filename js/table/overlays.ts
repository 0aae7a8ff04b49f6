/** What is laid over the cards: the pass screen, and the result of a match. */
import { type Action, ActionRow } from "../board";
import { nameTag, signed } from "../board/text";
import { cardPicture } from "../cards";
import { html, setChildren, setText } from "../dom";
import { icon } from "./icons";
import type { TableState } from "./messages";

/** Hides the cards while the screen is passed to the next person. */
export class PassScreen {
  private readonly heading = html("p", { class: "gw-pass-screen-heading" });
  private readonly moves = html("ul", { class: "gw-pass-screen-moves" });
  private readonly actions = new ActionRow();
  private readonly backs = [0, 1, 2].map(() => cardPicture());
  readonly element = html(
    "div",
    { class: "gw-pass-screen" },
    html("div", { class: "gw-pass-screen-cards" }, ...this.backs),
    this.heading,
    this.moves,
    this.actions.element,
  );

  show(state: TableState, actions: Action[]): void {
    const { pass_screen: isShown, who, board } = state;
    this.element.hidden = !isShown;
    setText(this.heading, isShown ? who : "");
    const moves = board.seats
      .filter(({ note }) => isShown && note)
      .map(({ name, note }) => html("li", {}, html("bdi", {}, name), " ", note));
    setChildren(this.moves, ...moves);
    this.actions.show(isShown ? actions : []);
  }
}

/** The final standings, which lie over the piles. */
export class MatchResult {
  readonly element = html("div", { class: "gw-result", role: "group", "aria-label": "Result" });

  show({ is_decided, scorecard: { names, totals }, who }: TableState): void {
    this.element.hidden = !is_decided;
    const players = (totals ?? []).map((total, seat) => ({ total, name: names[seat] ?? "" }));
    const rows = players
      .sort((a, b) => a.total - b.total)
      .map(({ total, name }) => {
        const place = 1 + players.findIndex((other) => other.total === total);
        const cells = [html("span", {}, `${place}`), nameTag(name), html("b", {}, signed(total))];
        return html("li", { "data-first": place === 1 }, ...cells);
      });
    const parts = [html("p", {}, icon("trophy"), who), html("ol", {}, ...rows)];
    setChildren(this.element, ...(is_decided ? parts : []));
  }
}
