// Written by scripts/write_messages.py from golfwidget/widgets/puzzle.py. Change it there.
import type { BoardView, MoveButton, Unseen } from "../board/view";
import type { AdviceView } from "../oracle/view";

/** The puzzle on the table. Nothing of its `solution` exists before the move. */
export interface PuzzleState {
  index: number;
  grades: string[];
  score: string;
  question: string;
  goal: string;
  unseen: Unseen[];
  rules: HelpSection[];
  board: BoardView;
  motions: [string, string][];
  turn_line: [string, string];
  buttons: MoveButton[];
  played: string | null;
  failure: string;
  solution: AdviceView | null;
}

/** Goes to a puzzle, moves in it, takes back half of its move, or clears every puzzle's move. */
export interface PuzzleStep {
  type: "step";
  index: number;
  step: "go" | "move" | "undo" | "restart";
  move: string;
}

/** A paragraph of How to play. */
export interface HelpSection {
  heading: string;
  text: string;
}
