/** What the table tells the player below the turn line, and what it tells a screen reader. */
import { ProgressBar } from "../chart/parts";
import { control, html, setAttributes, setText } from "../dom";
import { icon } from "./icons";
import type { Table } from "./index";
import type { TableState } from "./messages";

const SILENCE =
  "The kernel is not answering. If a cell is running, the table carries on when it ends; " +
  "if the kernel has stopped or restarted, run the table’s cell again.";
const LEARNING =
  "Champion is learning these rules by playing against itself. This is needed only once.";
const REBUILDS = "Paste it into a cell to rebuild this position.";
const READS_NOTES = "gw.Game.from_notes reads these notes back as a game.";
const FORGETS =
  " It leaves out the cards that you have seen. Switch on Remember for me to include them.";
const LINES_KEPT = 6;

export class NoticeLine {
  readonly element: HTMLElement;
  readonly text = html("p");
  private readonly code = html("code", { tabindex: 0 });

  constructor(role: "alert" | "status" | "note", onDismiss?: () => void, label = "Dismiss") {
    const dismiss =
      onDismiss &&
      control([icon("close")], onDismiss, { class: "gw-close", "aria-label": label, title: label });
    const words = html("div", { class: "gw-row" }, this.text, this.code);
    // A live region is only heard if it was there before its words, so it is emptied, not hidden.
    this.element = html("div", { class: "gw-notice", role, "data-empty": true }, words, dismiss);
  }

  /** `code` is shown ready to be selected and copied. Returns the element that holds it. */
  show(text: string | null, code = ""): HTMLElement {
    setAttributes(this.element, { "data-empty": text === null });
    setText(this.text, text ?? "");
    setText(this.code, code);
    return this.code;
  }
}

export class Notices {
  private readonly silence = new NoticeLine("alert");
  private readonly saveError = new NoticeLine("alert");
  private readonly failure = new NoticeLine("alert");
  private readonly news = new NoticeLine("status", () =>
    this.table.request({ type: "command", name: "dismiss" }),
  );
  private readonly learning = new NoticeLine("status");
  private readonly progress = new ProgressBar("Champion’s learning");
  private readonly copied = new NoticeLine("status", () => {
    this.copiedAt = null;
    this.table.redraw();
  });
  /** The position on the table when something was last copied. */
  private copiedAt: string | null = null;
  readonly element = html("div", { class: "gw-notices" });

  constructor(private readonly table: Table) {
    this.learning.element.append(this.progress.element);
    const copyNotes = () =>
      table.request({ type: "notes" }, (_, notes) => void this.copy(String(notes), READS_NOTES));
    this.copied.text.after(control(["Copy the game’s notes"], copyNotes));
    const { silence, saveError, failure, news, learning, copied } = this;
    for (const line of [silence, saveError, failure, news, learning, copied]) {
      this.element.append(line.element);
    }
  }

  show(): void {
    const { save_error, news, failure, failure_code, learning } = this.table.state;
    this.saveError.show(save_error);
    this.news.show(news);
    this.failure.show(failure, failure_code);
    this.learning.show(learning === null ? null : LEARNING);
    this.progress.show(learning);
    if (!this.copiedAt || this.copiedAt !== this.table.subject.code) this.copied.show(null);
  }

  showSilence(isSilent: boolean): void {
    this.silence.show(isSilent ? SILENCE : null);
  }

  copyPosition(): void {
    const { code, codeForgets } = this.table.subject;
    if (code) void this.copy(code, REBUILDS + (codeForgets ? FORGETS : ""));
  }

  /** Put text on the clipboard. Where the browser forbids that, select it instead. */
  private async copy(text: string, purpose: string): Promise<void> {
    this.copiedAt = this.table.subject.code;
    try {
      await navigator.clipboard.writeText(text);
      this.copied.show(`Copied. ${purpose}`, text);
    } catch {
      getSelection()?.selectAllChildren(this.copied.show(`Copy this. ${purpose}`, text));
    }
    this.copied.element.scrollIntoView({ block: "nearest" });
  }
}

/** Tells a screen reader what happens. Lines are added, not replaced, so that none is cut off. */
export class Announcer {
  readonly element = html("div", { class: "gw-spoken", role: "log", "aria-label": "Moves" });

  say(text: string): void {
    this.element.append(html("p", {}, text));
    if (this.element.childElementCount > LINES_KEPT) this.element.firstElementChild?.remove();
  }

  follow(state: TableState, before: TableState | null): void {
    if (!before) return;
    // Where cards have to be remembered, old lines would do the remembering.
    if (state.remember !== null && state.said !== before.said) this.element.replaceChildren();
    const moved = state.version !== before.version;
    if (moved && state.said) this.say(state.said);
    const prompt = `${state.who}. ${state.what}`;
    if ((moved || prompt !== `${before.who}. ${before.what}`) && !state.waiting) this.say(prompt);
  }
}
