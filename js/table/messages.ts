// Written by scripts/write_messages.py from golfwidget/widgets/table/messages.py. Change it there.
import type { BoardView, GridView, Unseen } from "../board/view";

export type Values = Record<string, string | number | boolean | null>;

export type GameRequest = PlayMove | CallGolf | Command | StartGame;

export type TableRequest = PlayMove | CallGolf | Command | StartGame | TableShown | SetRemember | OpenPanel | AskForNotes | AskForHouseRules;

export type Field = ChoiceField | NumberField | SwitchField | FieldRow;

export type FieldGroup = [string, Field[]];

/** What goes with every request: "table" or a panel's name, and the version on screen. */
export interface Address {
  to: string;
  version: number;
}

/** Who takes a seat in a new game: "person" and their name, or a bot. */
export interface SeatChoice {
  player: string;
  name: string;
}

/** A page has drawn a new game. */
export interface TableShown {
  type: "shown";
}

/** Make one of the moves on offer. */
export interface PlayMove {
  type: "play";
  move: string;
}

/** End the hole in a seat's name. */
export interface CallGolf {
  type: "call";
  seat: number;
}

/** A button that needs to say no more than its name. */
export interface Command {
  type: "command";
  name: "undo" | "next_hole" | "rematch" | "sit_down" | "end_peek" | "retry" | "house_moves" | "dismiss";
}

/** Switch Remember for me, for the person at the screen. */
export interface SetRemember {
  type: "remember";
  on: boolean;
}

/** Ask for the match's notes. */
export interface AskForNotes {
  type: "notes";
}

/** Ask for the New game form's groups of fields, as they are for another deck. */
export interface AskForHouseRules {
  type: "house_rules";
  deck: unknown;
}

/** Open a panel, or with no name close it. */
export interface OpenPanel {
  type: "panel";
  name: string | null;
}

/** Deal the game that the New game form describes. */
export interface StartGame {
  type: "new_game";
  values: Values;
  seats: SeatChoice[];
}

/** A button beside the turn line. `hint` says what it does, where its label cannot. */
export interface ActionButton {
  label: string;
  hint: string;
  key: string | null;
  request: TableRequest;
}

/** Words for a newcomer. If they are about one slot, such as "B2", that is `at`. */
export interface Hint {
  topic: string;
  at: string;
  text: string;
}

/** One hole on the scorecard. */
export interface HoleScores {
  scores: number[] | null;
  winners: number[];
  finisher: [number, string, string] | null;
  marks: string[];
  current: boolean;
}

/** The scores so far, by seat. */
export interface ScorecardView {
  names: string[];
  holes: HoleScores[];
  totals: number[] | null;
  leaders: number[];
}

/** The table, as the person at the screen may see it. */
export interface TableState {
  version: number;
  title: string;
  details: string;
  board: BoardView;
  motions: [string, string][];
  who: string;
  what: string;
  actions: ActionButton[];
  hints: Hint[];
  said: string;
  waiting: boolean;
  pass_screen: boolean;
  remember: boolean | null;
  can_undo: boolean;
  unseen: Unseen[];
  code: string | null;
  code_forgets: boolean;
  scorecard: ScorecardView;
  is_decided: boolean;
  failure: string | null;
  failure_code: string;
  panel: string | null;
  save_error: string | null;
  news: string | null;
  learning: number | null;
}

/** A drop-down list. Each choice has a label, and the values that it sets. */
export interface ChoiceField {
  kind: "choice";
  label: string;
  help: string;
  choices: [string, Values][];
}

/** A box for a number, or for some text. If it may be empty, `blank` is shown then. */
export interface NumberField {
  kind: "number";
  label: string;
  help: string;
  name: string;
  blank: string | null;
  filled: Values;
  emptied: Values;
}

/** A tick box. */
export interface SwitchField {
  kind: "switch";
  label: string;
  help: string;
  name: string;
}

/** Small controls that make up one rule, such as a box for each rank. */
export interface FieldRow {
  kind: "row";
  label: string;
  help: string;
  fields: (NumberField | SwitchField)[];
}

/** A game in the gallery. It fills in the form, but for the players. */
export interface PresetButton {
  label: string;
  blurb: string;
  picture: GridView;
  sets: Values;
  length: Values;
}

/** The New game form, filled in with the game that is being played. */
export interface NewGameForm {
  values: Values;
  presets: PresetButton[];
  seats: SeatChoice[];
  players: [string, string][];
  max_seats: number;
  max_name_length: number;
  length: ChoiceField;
  note: string;
  house_rules: FieldGroup[];
}

/** What changes only with the match. */
export interface TableSetup {
  help: HelpSection[];
  form: NewGameForm;
}

/** A paragraph of How to play. */
export interface HelpSection {
  heading: string;
  text: string;
}
