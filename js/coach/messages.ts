// Written by scripts/write_messages.py from golfwidget/widgets/coach/messages.py. Change it there.
import type { Plot, ReasonView, Stat } from "../advisor/view";
import type { BoardView, MoveButton, Unseen } from "../board/view";

export type CoachRequest = SwitchTutor | AnswerTutor | StartReview | BackToPastGames | Browse;

/** The coach's words on a move. `remark` names a better move, or says what this one cost. */
export interface Comment {
  grade: string;
  headline: string;
  remark: string;
  reason: ReasonView | null;
}

/** The tutor's switch, and any `warning` about the move that led to this `version`. */
export interface TutorView {
  on: boolean;
  failure: string;
  version: number;
  warning: Comment | null;
  can_take_back: boolean;
  assumptions: string;
}

/** A row in the list of a hole's decisions. `best` is empty if the move lost nothing. */
export interface DecisionRow {
  index: number;
  round: number;
  played: string;
  best: string;
  loss: string;
  grade: string;
}

/** A reviewed position, shown in place of the game, with the option to light up on it. */
export interface PastPositionView {
  board: BoardView;
  lit: string | null;
  title: string;
  caption: string;
  buttons: MoveButton[];
  can_undo: boolean;
  line: string;
  unseen: Unseen[];
}

/** The decision in hand. While it is tried again, `choosing` lasts until the move is made. */
export interface PickedView {
  index: number;
  title: string;
  comment: Comment;
  mode: "reading" | "trying" | "practising";
  choosing: boolean;
  practise: string;
  position: PastPositionView | null;
}

/** A hole, and the annotation of its worst decision. */
export interface HoleTab {
  hole: number;
  sign: string;
}

/** A finished review of `count` decisions, open at one hole. */
export interface ReviewView {
  hole: number;
  holes: HoleTab[];
  total: string;
  assumptions: string;
  sums: Stat[];
  timeline: Plot;
  decisions: DecisionRow[];
  count: number;
  picked: PickedView;
}

/** The whole panel. `serial` tells this review from the last, so a late click does nothing. */
export interface CoachState {
  tutor: TutorView;
  message: string;
  progress: number | null;
  past: string;
  names: string[];
  seat: number | null;
  serial: number;
  review: ReviewView | null;
}

/** Switches the tutor. */
export interface SwitchTutor {
  type: "tutor";
  on: boolean;
}

/** Answers the warning about one `version` of the table. */
export interface AnswerTutor {
  type: "answer";
  answer: "take back" | "tell" | "play on";
  version: number;
}

/** Asks for the review of another seat. */
export interface StartReview {
  type: "review";
  seat: number;
}

/** Leaves the review of a past game for the list. */
export interface BackToPastGames {
  type: "past";
}

/** Takes a step in the review with this `serial`. */
export interface Browse {
  type: "browse";
  serial: number;
  step: "hole" | "pick" | "try" | "move" | "practise" | "back";
  value: number | string | null;
}
