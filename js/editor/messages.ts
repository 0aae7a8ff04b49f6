// Written by scripts/write_messages.py from golfwidget/widgets/editor.py. Change it there.
import type { BoardView, CardView, Unseen } from "../board/view";
import type { AdviceView } from "../oracle/view";

export type EditorRequest = EditSpot | SetPlayouts | TellEditor;

/** A place for a card, and what may go in it. Each choice is a value and its label. */
export interface EditorSpot {
  place: string;
  text: string;
  label: string;
  tag: string;
  kind: string | null;
  lies: string | null;
  ways: [string, string][];
  blanks: [string, string][];
}

/** The whole editor. `advice` is null until there is some for this very position. */
export interface EditorState {
  board: BoardView;
  spots: Record<string, EditorSpot>;
  kinds: [CardView, Unseen][];
  last_turn: string;
  is_edited: boolean;
  playouts: number;
  stops: number[];
  advice: AdviceView | null;
  status: string;
  progress: number | null;
}

/** Put a kind of card, or a blank, in a spot. */
export interface EditSpot {
  type: "edit";
  spot: string;
  choice: string;
  lies: string;
}

/** Move the slider. */
export interface SetPlayouts {
  type: "playouts";
  playouts: number;
}

/** Says that a page has drawn the editor, or asks for what the cell gave it at the start. */
export interface TellEditor {
  type: "tell";
  news: "shown" | "reset";
}
