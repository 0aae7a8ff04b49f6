/** The first hole's hints, shown one at a time under the turn line. Python gives the words. */
import { control, html, setText } from "../dom";
import { icon } from "./icons";
import type { Table } from "./index";
import type { Hint } from "./messages";

const STORE = "golfwidget-hints";
const LAST = "oracle";

/** Read the topics already shown in this browser, after adding `topics` to them. */
function stored(topics: string[]): string[] {
  try {
    const all = [...new Set([...(localStorage.getItem(STORE)?.split(" ") ?? []), ...topics])];
    localStorage.setItem(STORE, all.join(" "));
    return all;
  } catch {
    return topics; // A sandboxed frame has no storage, so they last as long as the table.
  }
}

export class Hints {
  readonly element: HTMLElement;
  current: Hint | undefined;
  private readonly text = html("p");
  private readonly ask: HTMLElement;
  private seen: string[] = [];

  constructor(private readonly table: Table) {
    const ask = () => table.panels.open("oracle");
    this.ask = control(["Ask the Oracle"], ask, { class: "gw-button" });
    const stop = () => {
      this.seen.push(LAST);
      table.redraw();
    };
    const words = { class: "gw-close", "aria-label": "No more hints", title: "No more hints" };
    this.element = html(
      "div",
      { class: "gw-notice gw-hint", role: "note", "aria-label": "Hint", hidden: true },
      icon("hint"),
      html("div", {}, this.ask, this.text),
      control([icon("close")], stop, words),
    );
  }

  /** A hint stays until the next move. */
  noteMove(): void {
    if (this.current) this.seen.push(this.current.topic);
  }

  show(): void {
    const { state, panels, announcer } = this.table;
    const before = this.current;
    if (before?.topic === LAST && panels.current === "oracle") this.seen.push(LAST);
    this.seen = stored(this.seen);
    const isWanted = !this.seen.includes(LAST) && state.news === null && panels.position === null;
    const hint = state.hints.find(({ topic }) => isWanted && !this.seen.includes(topic));
    this.current = hint;
    this.element.hidden = !hint;
    this.ask.hidden = hint?.topic !== LAST;
    setText(this.text, hint?.text ?? "");
    if (hint && hint.text !== before?.text) announcer.say(hint.text);
  }
}
