/**
 * What the table offers to a panel. golfwidget/widgets/panel.py says how to add one.
 *
 * The table draws the frame, its `h2` title and its close button. A panel fills the rest, about
 * 320 to 440 px wide, and styles itself with the variables and controls in theme.css.
 */
import type { AnyModel } from "@anywidget/types";
import type { Board } from "./board";
import type { Unseen } from "./board/view";
import type { OnAnswer } from "./link";

/** Another position, with its own board, to be shown in place of the game. */
export interface ShownPosition {
  element: HTMLElement;
  board: Board;
  /** What Copy position, the card counter and Undo act on meanwhile. Null: nothing to undo. */
  line?: string;
  unseen?: Unseen[];
  undo?: (() => void) | null;
}

export interface PanelHost<Request extends object = object, State extends object = object> {
  readonly model: AnyModel;
  /** Aborted when this view of the table is removed. */
  readonly signal: AbortSignal;
  /** What the panel last published in Python. It is empty until then. */
  state(): Partial<State>;
  /** Pass a message to the panel's `receive` in Python. */
  send(request: Request, onAnswer?: OnAnswer): void;
  /** Call back after the panel's state or the table has changed. */
  onChange(listener: () => void): void;
  /** Light what an option such as "take B2" touches, while the panel is open and until a move. */
  highlight(option: string | null): void;
  /** Show a position over the game, and give it the keys, while the panel is open. */
  showPosition(shown: ShownPosition | null): void;
  /** Say something to a screen reader. */
  announce(text: string): void;
  /** Close the panel, and give the keyboard to the cards. */
  close(): void;
  /** The version of the table on screen. What was published for another version is out of date. */
  version(): number;
}

/** Fills a panel. It is called once for each view of the table, when the panel first opens. */
export type MountPanel = (element: HTMLElement, host: PanelHost) => void;
