/** Playing by keyboard. A key presses the button that a click would, so it can do no more. */
import type { Board } from "./index";

export const KEY_LIST: [keys: string[], meaning: string][] = [
  [["D"], "Draw"],
  [["T"], "Take the discard"],
  [["X"], "Discard the drawn card"],
  [["1", "…", "9", "0", "-", "="], "Your cards, in reading order"],
  [["←", "↑", "↓", "→"], "Move between cards"],
  [["Enter"], "Play the card in focus"],
  [["K"], "Knock, or turn up nothing"],
  [["G"], "Golf!, or knock to end"],
  [["N"], "Next hole, or carry on"],
  [["E"], "Explain a hole’s scores"],
  [["U"], "Undo"],
  [["O"], "Ask the Oracle"],
  [["R"], "Review"],
  [["H"], "Past games"],
  [["F"], "Fan out the discards"],
  [["C"], "Card counter"],
  [["M"], "Remember for me"],
  [["P"], "Copy the position or the notes"],
  [["S"], "New game"],
  [["?"], "This help"],
  [["Esc"], "Close what is open"],
];

/** The top row of keys. Where a keyboard has "+" in place of "=", that does as well. */
const SLOT_KEYS = Array.from("1234567890-=");
const MOVES: Record<string, string> = { d: "draw", t: "take", x: "dump" };
const ARROWS: Record<string, [down: number, across: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** Running the cell and saving the notebook are the only shortcuts that a player still wants. */
function belongsToNotebook({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return key === "Tab" || (key === "Enter" && shiftKey) || (key === "s" && (ctrlKey || metaKey));
}

function step(rows: HTMLElement[][], from: EventTarget | null, [down, across]: [number, number]) {
  const row = rows.findIndex((buttons) => buttons.some((button) => button === from));
  const column = rows[row]?.findIndex((button) => button === from) ?? -1;
  if (row < 0) return rows.flat().find((button) => button.dataset.move) ?? rows[0]?.[0];
  // Go to the nearest button in that direction, past any places that are empty.
  const ahead = (rows[row + down] ?? [])
    .map((button, at) => ({ button, away: at - column }))
    .filter(({ button, away }) => button.tabIndex >= 0 && (down !== 0 || away * across > 0));
  return ahead.sort((a, b) => Math.abs(a.away) - Math.abs(b.away))[0]?.button;
}

function buttonFor(key: string, root: HTMLElement, board: Board): HTMLElement | undefined {
  const slot = SLOT_KEYS.indexOf(key.replace("+", "="));
  if (slot >= 0) return board.buttonRows().slice(1).flat()[slot];
  if (key in MOVES) return board.buttonRows()[0]?.find((pile) => pile.dataset.move === MOVES[key]);
  const buttons = root.querySelectorAll<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  return Array.from(buttons).find((button) => !button.closest("[hidden], [inert]"));
}

const isTaught = (key: string) =>
  /^\d$/.test(key) || KEY_LIST.some(([keys]) => keys.includes(key.toUpperCase()));

/**
 * After a click beside `root` only its cell is selected, and Jupyter would take X to cut the cell
 * and R, M or a digit to make text of it. Give such keys to `root`, after calling `takeKeyboard`.
 */
export function catchKeysOnCell(root: HTMLElement, signal: AbortSignal, takeKeyboard: () => void) {
  const options = { capture: true, signal };
  // Someone who walks through the cells by keyboard still needs the arrows and Enter for that.
  let cameByClick = false;
  const onKey = (event: KeyboardEvent) => {
    const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
    const navigates = key in ARROWS || key === "Enter" || key === "Escape";
    const isForRoot = navigates ? cameByClick && !shiftKey : isTaught(key);
    cameByClick = false;
    const cell = root.closest(".jp-Cell.jp-mod-active");
    const isOnCell = target instanceof Element && target !== document.body && target.contains(cell);
    if (!isForRoot || !isOnCell || ctrlKey || metaKey || altKey || root.clientWidth === 0) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    takeKeyboard();
    root.dispatchEvent(new KeyboardEvent("keydown", { key }));
  };
  addEventListener("pointerdown", () => (cameByClick = true), options);
  addEventListener("keydown", onKey, options);
}

/** Keys that act on the answer to the key before. One that ends a look or a hole never waits. */
const TYPED_AHEAD = /^[dtxkuo\d=+-]$/;

export class Keys {
  private waiting: (() => void)[] = [];
  private unanswered = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly inFront: () => Board,
    private readonly onEscape: () => void,
  ) {
    root.addEventListener("keydown", (event) => this.onKey(event));
    root.addEventListener("click", (event) => this.onClick(event), { capture: true });
  }

  /** Hold the next keys, and clicks on cards, until the function that is returned is called. */
  awaitAnswer(): () => void {
    this.unanswered++;
    return () => {
      this.unanswered = Math.max(0, this.unanswered - 1);
      while (this.unanswered === 0 && this.waiting.length > 0) this.waiting.shift()?.();
    };
  }

  /** Drop what is held: the table has passed to someone else, or the kernel has gone quiet. */
  forget(): void {
    [this.waiting, this.unanswered] = [[], 0];
  }

  private onClick(event: MouseEvent): void {
    const card = (event.target as Element).closest<HTMLElement>("button.gw-spot");
    if (!card || this.unanswered === 0 || event.detail > 1) return;
    event.stopPropagation();
    this.waiting.push(() => card.click());
  }

  private onKey(event: KeyboardEvent): void {
    if (belongsToNotebook(event)) return;
    // Otherwise "d d" would delete the cell that the game is in.
    event.stopPropagation();
    if (event.key === "Escape") this.onEscape();
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.closest("form, input, select, textarea")) return;

    const arrow = ARROWS[event.key];
    // A panel and the scorecard scroll with the arrows.
    if (arrow && !target.closest(".gw-panel, .gw-scorecard")) {
      event.preventDefault();
      step(this.inFront().buttonRows(), target, arrow)?.focus();
    } else if (event.key.length === 1 && !event.repeat) {
      const key = event.key.toLowerCase();
      if (key !== " ") event.preventDefault();
      if (this.unanswered > 0 && TYPED_AHEAD.test(key)) this.waiting.push(() => this.press(key));
      else this.press(key);
    }
  }

  private press(key: string): void {
    if (key === "f") this.inFront().toggleFan();
    const button = buttonFor(key, this.root, this.inFront());
    // The New game form may lie over the felt.
    if (button && getComputedStyle(button).visibility === "visible") button.click();
  }
}
