// Written by scripts/write_messages.py from golfwidget/widgets/puzzle/messages.py. Change it there.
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

/** The Oracle's answer, the best option first. At first it is `compared` with one other. */
export interface AdviceView {
  standing: string;
  headline: string;
  compared: string;
  notes: string[];
  options: OptionView[];
  legend: string;
  assumptions: string;
  playouts: string;
  ranking: Plot;
  distribution_spec: Record<string, unknown>;
  draws: Plot | null;
  convergence: Plot;
}

/** A set of mirror images. `label` names them in words, and `moves` in the notation. */
export interface OptionView {
  option: string;
  label: string;
  moves: string;
  figures: Stat[];
  reason: ReasonView;
  scores: Stat[];
  distribution: Record<string, unknown>[];
}

/** A Vega-Lite chart, and the rows to draw in it. */
export interface Plot {
  spec: Record<string, unknown>;
  rows: Record<string, unknown>[];
}

/** A figure and its label. */
export interface Stat {
  label: string;
  text: string;
}

/** The best move against another: its lead, the parts that add up to that, and why. */
export interface ReasonView {
  lead: string;
  parts: Stat[];
  sentence: string;
}
