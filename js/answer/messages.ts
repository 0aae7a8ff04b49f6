// Written by scripts/write_messages.py from golfwidget/lessons/boxes.py. Change it there.

export type Tone = "blank" | "unanswered" | "right" | "wrong" | "kept";

export type BoxRequest = EnterText | ShowSolution;

/** The question, the text that was last entered, and the response to it. */
export interface FieldState {
  name: string;
  action: "Check" | "Keep" | "Predict";
  question: string;
  label: string;
  choices: string[];
  placeholder: string;
  text: string;
  is_sealed: boolean;
  tone: Tone;
  heading: string;
  message: string;
  hint: string;
  offers_solution: boolean;
  solution: string;
}

/** Gives what was typed. */
export interface EnterText {
  type: "enter";
  text: string;
}

/** Gives up on an exercise. */
export interface ShowSolution {
  type: "solution";
}
