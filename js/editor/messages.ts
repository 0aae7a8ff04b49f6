// Written by scripts/write_messages.py from golfwidget/widgets/editor/messages.py. Change it there.
import type { AdviceView } from "../advisor/view";
import type { BoardView, CardView } from "../board/view";

export type EditorRequest = EditSpot | SetPlayouts | ResetEditor | EditorShown;

/** A place for a card, and what may go in it. Each choice is a value and its label. */
export interface EditorSpot {
  place: string;
  label: string;
  tag: string;
  kind: string | null;
  lies: string | null;
  ways: [string, string][];
  blanks: [string, string][];
}

/** A kind of card, and how many of it are not on the table. */
export interface KindOnOffer {
  kind: string;
  card: CardView;
  left: number;
  label: string;
}

/** The whole editor. `advice` is null until there is some for this very position. */
export interface EditorState {
  board: BoardView;
  spots: Record<string, EditorSpot>;
  kinds: KindOnOffer[];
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

/** Go back to the position and playouts that the cell gave. */
export interface ResetEditor {
  type: "reset";
}

/** A page has drawn the editor. */
export interface EditorShown {
  type: "shown";
}
