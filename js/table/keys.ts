/** Playing by keyboard. A key presses the button that a click would, so it can do no more. */
import type { Board } from "../board";

export const KEY_LIST: [keys: string[], meaning: string][] = [
  [["D"], "Draw"],
  [["T"], "Take the discard"],
  [["X"], "Discard the drawn card"],
  [["1", "…", "9", "0"], "Your cards, in reading order"],
  [["←", "↑", "↓", "→"], "Move between cards"],
  [["Enter"], "Play the card in focus"],
  [["K"], "Knock"],
  [["G"], "Golf!, or knock to end"],
  [["N"], "Next hole, or carry on"],
  [["U"], "Undo"],
  [["O"], "Ask the Oracle"],
  [["R"], "Review"],
  [["F"], "Fan out the discards"],
  [["C"], "Card counter"],
  [["M"], "Remember for me"],
  [["P"], "Copy the position"],
  [["S"], "Settings for a new game"],
  [["?"], "This help"],
  [["Esc"], "Close what is open"],
];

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
  if (row < 0) return rows[0]?.[0];
  const buttons = rows[row + down] ?? [];
  return buttons[down === 0 ? column + across : Math.min(column, buttons.length - 1)];
}

function buttonFor(key: string, root: HTMLElement, board: Board): HTMLElement | undefined {
  if (/^\d$/.test(key)) return board.buttonRows().slice(1).flat()[(Number(key) + 9) % 10];
  if (key in MOVES) return board.buttonRows()[0]?.find((pile) => pile.dataset.move === MOVES[key]);
  const buttons = root.querySelectorAll<HTMLElement>(`[data-key="${CSS.escape(key)}"]`);
  return Array.from(buttons).find((button) => !button.closest("[hidden], [inert]"));
}

export function listenForKeys(root: HTMLElement, inFront: () => Board, onEscape: () => void): void {
  root.addEventListener("keydown", (event) => {
    if (belongsToNotebook(event)) return;
    // Otherwise "d d" would delete the cell that the game is in.
    event.stopPropagation();
    if (event.key === "Escape") onEscape();
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.closest("form, input, select, textarea")) return;

    const board = inFront();
    const arrow = ARROWS[event.key];
    if (arrow && (target === root || board.element.contains(target))) {
      event.preventDefault();
      step(board.buttonRows(), target, arrow)?.focus();
    } else if (event.key.length === 1 && !event.repeat) {
      const key = event.key.toLowerCase();
      const button = buttonFor(key, root, board);
      if (key === "f") board.toggleFan();
      if (button || key === "f") event.preventDefault();
      button?.click();
    }
  });
}
