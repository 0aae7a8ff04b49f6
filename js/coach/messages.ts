// Written by scripts/write_messages.py from golfwidget/widgets/coach_panel.py. Change it there.
import type { BoardView, MoveButton, Unseen } from "../board/view";
import type { Plot, ReasonView, Stat } from "../oracle/view";

export type CoachRequest = TellTutor | ChooseSeat | BackToPastGames | Browse;

/** The tutor's switch, and any `warning` about the move that led to this `version`. */
export interface TutorView {
  on: boolean;
  version: number;
  warning: Comment | null;
  can_take_back: boolean;
  note: string;
}

/** The whole panel. The latest hole's `review` comes first, while `progress` goes on. */
export interface CoachState {
  tutor: TutorView;
  message: string;
  progress: number | null;
  past: string;
  names: string[];
  seat: number | null;
  review: ReviewView | null;
}

/** Switches the tutor, or answers its warning about one `version` of the table. */
export interface TellTutor {
  type: "tutor";
  answer: "on" | "off" | "take back" | "tell" | "play on";
  version: number;
}

/** Asks for the review of another seat. */
export interface ChooseSeat {
  type: "seat";
  seat: number;
}

/** Leaves the review of a past game for the list. */
export interface BackToPastGames {
  type: "past";
}

/** Takes a step in the review. */
export interface Browse {
  type: "browse";
  step: "hole" | "pick" | "try" | "move" | "practise" | "back";
  value: number | string;
}

/** The coach's words on a move. `remark` names a better move, or says what this one cost. */
export interface Comment {
  title: string;
  grade: string;
  headline: string;
  remark: string;
  reason: ReasonView | null;
}

/** A review, open at the `picked` one of a hole's `decisions`. */
export interface ReviewView {
  hole: number;
  holes: [number, string][];
  notes: string;
  sums: Stat[];
  timeline: Plot;
  decisions: Record<string, string>[];
  picked: number;
  comment: Comment;
  buttons: ([string, "hole" | "pick" | "try" | "move" | "practise" | "back"])[];
  position: PastPositionView | null;
}

/** A reviewed position, shown in place of the game, with the option to light up on it. */
export interface PastPositionView {
  board: BoardView;
  lit: string | null;
  title: string;
  caption: string;
  buttons: MoveButton[];
  go_on: string;
  can_undo: boolean;
  line: string;
  unseen: Unseen[];
}
