/** The first hole's hints, shown one at a time under the turn line. Python gives the words. */
import { control } from "../dom";
import { icon } from "./icons";
import type { Table } from "./index";
import type { Hint } from "./messages";
import { NoticeLine } from "./notices";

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
  current: Hint | undefined;
  private seen: string[] = [];
  private readonly ask = control(["Ask the Oracle"], () => this.table.panels.open("oracle"));
  private readonly line = new NoticeLine("note", () => this.stop(), "No more hints");
  readonly element = this.line.element;

  constructor(private readonly table: Table) {
    this.element.classList.add("gw-hint");
    this.element.ariaLabel = "Hint";
    this.element.prepend(icon("hint"));
    this.line.text.after(this.ask);
  }

  private stop(): void {
    this.seen.push(LAST);
    this.table.redraw();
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
    this.line.show(hint?.text ?? null);
    if (hint && hint.text !== before?.text) announcer.say(hint.text);
  }
}
