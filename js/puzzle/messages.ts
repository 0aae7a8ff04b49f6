// Written by scripts/write_messages.py from golfwidget/widgets/puzzle/messages.py. Change it there.
import type { AdviceView } from "../advisor/view";
import type { BoardView, MoveButton, Unseen } from "../board/view";

export type PuzzleRequest = PuzzleMove | PuzzleStep;

/** The puzzle on the table. Nothing of its `solution` exists before the move. */
export interface PuzzleState {
  index: number;
  grades: string[];
  score: string;
  upcoming: number | null;
  question: string;
  goal: string;
  unseen: Unseen[];
  rules: HelpSection[];
  board: BoardView;
  motions: [string, string][];
  who: string;
  prompt: string;
  buttons: MoveButton[];
  can_undo: boolean;
  played: string | null;
  status: string;
  has_failed: boolean;
  solution: AdviceView | null;
}

/** Makes a move in the puzzle with this index. */
export interface PuzzleMove {
  type: "move";
  index: number;
  move: string;
}

/** Goes to a puzzle, takes back half of its move, or clears the moves of all the puzzles. */
export interface PuzzleStep {
  type: "step";
  index: number;
  step: "go" | "undo" | "restart";
}

/** A paragraph of How to play. */
export interface HelpSection {
  heading: string;
  text: string;
}
