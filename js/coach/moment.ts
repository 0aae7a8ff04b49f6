/** One decision of a review: its grade, its position, and the chance to try it again. */
import { Board } from "../board";
import { button, html, setAttributes, setChildren, setText } from "../dom";
import type { PanelHost } from "../panel";
import type { Picked, Send } from "./state";

const BOARD_HEIGHT = 330;

export class Moment {
  readonly element: HTMLElement;
  private readonly kind = html("p", { class: "gw-verdict-kind" });
  private readonly words = html("p", { class: "gw-verdict-words" });
  private readonly more = html("p", { class: "gw-verdict-more" });
  private readonly calls = html("span", { class: "gw-row" });
  private readonly card: HTMLElement;
  private readonly board: Board;
  private readonly buttons: Record<"previous" | "next" | "again" | "answer", HTMLElement>;
  private picked: Picked | null = null;
  private said = "";

  constructor(
    private readonly host: PanelHost,
    private readonly send: Send,
  ) {
    this.board = new Board({
      onMove: (move) => send({ type: "move", move }),
      height: () => BOARD_HEIGHT,
    });
    const arrow = (label: string, name: string, by: number) =>
      button(label, () => this.step(by), { "aria-label": name, title: name });
    this.buttons = {
      previous: arrow("‹", "Previous decision", -1),
      next: arrow("›", "Next decision", 1),
      again: button("Try again", () => send({ type: "try", on: true })),
      answer: button("Show the answer", () => send({ type: "try", on: false })),
    };
    const { previous, next, again, answer } = this.buttons;
    const steps = html("span", { class: "gw-row gw-coach-steps" }, previous, next);
    const actions = html("div", { class: "gw-row gw-coach-actions" });
    setChildren(actions, again, answer, this.calls, steps);
    this.card = html("div", { class: "gw-verdict", tabindex: -1 });
    setChildren(this.card, this.kind, this.words, this.more, actions);
    const position = { class: "gw-coach-board", role: "group", "aria-label": "The position then" };
    this.element = html("div", { class: "gw-stack" }, this.card);
    this.element.append(html("div", position, this.board.element));
  }

  step(by: number): void {
    if (this.picked) this.send({ type: "pick", index: this.picked.index + by });
  }

  show(picked: Picked, count: number): void {
    this.picked = picked;
    const { previous, next, again, answer } = this.buttons;
    const hadFocus = this.element.matches(":focus-within");
    const kind = [picked.trying ? "Your try" : picked.place, picked.grade].filter(Boolean);
    this.card.dataset.grade = picked.grade;
    setText(this.kind, kind.join(" · "));
    setText(this.words, picked.words);
    setText(this.more, picked.more);
    setAttributes(previous, { "aria-disabled": String(picked.index === 0) });
    setAttributes(next, { "aria-disabled": String(picked.index === count - 1) });
    const keptFocus = this.element.querySelector<HTMLElement>(":focus");
    again.hidden = picked.choosing;
    answer.hidden = !picked.trying;
    const call = (move: string) =>
      button(move === "golf" ? "Golf!" : "Knock", () => this.send({ type: "move", move }));
    setChildren(this.calls, ...picked.calls.map(call));
    this.board.show(picked.board);
    this.board.highlight(picked.lit);
    if (hadFocus && (!keptFocus?.isConnected || keptFocus.hidden)) {
      this.card.focus({ preventScroll: true });
    }

    const said = `${kind.join(", ")}. ${picked.words}. ${picked.more}`;
    if (said !== this.said) this.host.announce(said);
    this.said = said;
  }
}
