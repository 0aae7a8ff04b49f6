/** The table's place in the notebook: how much of it can be seen, and who has the keyboard. */
import { catchKeysOnCell } from "../board";
import { html, onResize } from "../dom";

const JUPYTER = {
  output: ".jp-OutputArea-output",
  scroller: ".jp-WindowedPanel-outer",
  document: ".jp-MainAreaWidget",
  controls: ".jp-Dialog, .lm-Menu, .jp-OutputArea",
  prompt: ".jp-InputPrompt",
};
const GONE =
  "This table has been closed, or its cell was run again in another tab. Run the cell to play here.";
const LEAST_ROOM = 400;
const [SETTLE_MS, HOLD_MS] = [120, 1200];
const GESTURES = ["keydown", "pointerdown", "wheel"];

/** Each widget runs its own copy of this module, so what they share lives on `globalThis`. */
const shared = globalThis as { golfwidgetRerun?: boolean };

const isFramed = () => window.self !== window.top;

/** Whether the keyboard is in a text, a dialog, another widget or another document. */
function isBusyElsewhere(table: Element): boolean {
  const focused = document.activeElement;
  if (!focused || table.contains(focused)) return false;
  return (
    focused.closest(`input, select, iframe, :read-write, ${JUPYTER.controls}`) !== null ||
    focused.closest(JUPYTER.document)?.contains(table) === false
  );
}

export class Notebook {
  private hold: AbortController | undefined;

  /** `bars` must stay in view when the table is too tall to be seen whole. */
  constructor(
    private readonly table: HTMLElement,
    private readonly bars: () => HTMLElement[],
    private readonly signal: AbortSignal,
  ) {
    const noteRerun = ({ key, shiftKey }: KeyboardEvent) => {
      if (key === "Enter" && shiftKey) shared.golfwidgetRerun = table.contains(this.focused);
    };
    addEventListener("keydown", noteRerun, { capture: true, signal });
    catchKeysOnCell(table, signal, () => this.takeKeyboard());
    this.leaveNoteWhenRemoved();
  }

  /** The height in pixels that can be seen at once. */
  get room(): number {
    // In a frame that grows to fit its content, as in VS Code, only the screen is a guide.
    const window = isFramed() ? screen.availHeight - 230 : innerHeight;
    const seen = this.table.closest(JUPYTER.scroller)?.clientHeight;
    return Math.max(LEAST_ROOM, (seen === undefined || seen === 0 ? window : seen) - 10);
  }

  /** Take the keyboard once the running cells have ended, unless the reader does something else. */
  arrive(): void {
    const waiting = this.untilGesture();
    waiting.signal.addEventListener("abort", () => (this.table.dataset.arrived = ""));
    // Someone who steps through a notebook with Shift+Enter must get past the table.
    if (shared.golfwidgetRerun) waiting.abort();
    shared.golfwidgetRerun = false;
    let wasReady = false;
    const check = () => {
      if (waiting.signal.aborted) return;
      const notebook = this.table.closest(JUPYTER.scroller) ?? document;
      const prompts = Array.from(notebook.querySelectorAll(JUPYTER.prompt));
      const isReady =
        this.table.clientWidth > 0 && !prompts.some((each) => each.textContent.includes("*"));
      if (isReady && wasReady) {
        waiting.abort();
        // A table in a shadow tree or a frame cannot count its neighbours, so it stays put.
        const tables = Array.from(notebook.querySelectorAll(".gw-table"));
        const isAlone = tables.length === 1 && tables[0] === this.table && !isFramed();
        if (!isAlone || isBusyElsewhere(this.table)) return;
        if (this.table.contains(this.focused)) this.reveal();
        else this.takeKeyboard();
      }
      wasReady = isReady;
      setTimeout(check, SETTLE_MS);
    };
    check();
  }

  takeKeyboard(): void {
    this.table.focus({ preventScroll: true });
    this.reveal();
  }

  /** Scroll the table into view, and keep it there while it and the notebook settle. */
  reveal(): void {
    this.hold?.abort();
    const hold = (this.hold = this.untilGesture());
    setTimeout(() => hold.abort(), HOLD_MS);
    let placed = "";
    const place = () => JSON.stringify(this.table.getBoundingClientRect());
    const keep = () => {
      if (hold.signal.aborted || !this.table.contains(this.focused)) return;
      if (place() !== placed) this.scroll();
      placed = place();
      requestAnimationFrame(keep);
    };
    keep();
  }

  get focused(): Element | null {
    return (this.table.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement ?? null;
  }

  /** A cell that is run or cleared in this page loses its whole output, and the note with it. */
  private leaveNoteWhenRemoved(): void {
    let output: Element | null = null;
    onResize(this.table, () => (output ??= this.table.closest(JUPYTER.output)), this.signal);
    this.signal.addEventListener("abort", () => {
      // The table's style sheet may go with it.
      const style = "margin: 6px; font-style: italic; color: var(--jp-ui-font-color1)";
      output?.after(html("p", { role: "status", style }, GONE));
    });
  }

  private scroll(): void {
    if (this.table.offsetHeight <= this.room + 2) this.table.scrollIntoView({ block: "nearest" });
    else {
      const bottom = (bar: HTMLElement) => bar.getBoundingClientRect().bottom;
      const lowest = this.bars().reduce((a, b) => (bottom(a) > bottom(b) ? a : b));
      const fitsAbove = bottom(lowest) - this.table.getBoundingClientRect().top <= this.room;
      (fitsAbove ? this.table : lowest).scrollIntoView({ block: fitsAbove ? "start" : "end" });
    }
  }

  private untilGesture(): AbortController {
    const until = new AbortController();
    const options = { capture: true, passive: true, signal: until.signal };
    for (const gesture of GESTURES) addEventListener(gesture, () => until.abort(), options);
    this.signal.addEventListener("abort", () => until.abort(), { signal: until.signal });
    return until;
  }
}
