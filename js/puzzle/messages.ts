// Written by scripts/write_messages.py from golfwidget/widgets/puzzle/messages.py. Change it there.
import type { AdviceView } from "../advisor/messages";
import type { BoardView, Unseen } from "../board/view";
import type { Call } from "../coach/messages";

export type PuzzleRequest = PuzzleMove | PuzzleStep;

/** What a player at the table would know, and might need for the move. */
export interface Brief {
  goal: string;
  unseen: Unseen[];
  rules: HelpSection[];
}

/** The verdict on a move. None of it exists before the move. */
export interface Solution {
  grade: string;
  standing: string;
  headline: string;
  more: string;
  why: string;
  note: string;
  assumptions: string;
  advice: AdviceView;
}

/** The puzzle on the felt. `grades` has an entry for each of a quiz's, empty until judged. */
export interface PuzzleState {
  index: number;
  grades: string[];
  score: string;
  upcoming: number | null;
  question: string;
  board: BoardView;
  motions: [string, string][];
  who: string;
  prompt: string;
  calls: Call[];
  can_undo: boolean;
  brief: Brief;
  played: string | null;
  status: string;
  has_failed: boolean;
  solution: Solution | null;
}

/** Makes a move in the puzzle with this index. */
export interface PuzzleMove {
  type: "move";
  index: number;
  move: string;
}

/** Goes to a puzzle, which also asks again if the Oracle failed; or takes back half a move. */
export interface PuzzleStep {
  type: "go" | "undo";
  index: number;
}

/** A paragraph of How to play. */
export interface HelpSection {
  heading: string;
  text: string;
}
