// Written by scripts/write_messages.py from golfwidget/widgets/past_games.py. Change it there.

export type PastRequest = OpenPastMatch | ShowProgress;

/** A saved match, last played at `time`, in seconds since 1970. A damaged one has no `game`. */
export interface MatchRow {
  file: string;
  time: number;
  game: string;
  result: string;
  totals: string;
  buttons: ("Resume" | "Review")[];
}

/** How often each of two players has finished a match ahead of the other. */
export interface PairingRow {
  names: string[];
  wins: number[];
  ties: number;
}

/** What a person's decisions have cost. The chart grows until `done` is 1. */
export interface ProgressView {
  person: string;
  done: number;
  headline: string;
  chart: Record<string, unknown> | null;
  notes: string[];
}

/** The whole panel. `message` stands in for a list with no match in it. */
export interface PastState {
  message: string;
  matches: MatchRow[];
  pairings: PairingRow[];
  people: string[];
  progress: ProgressView | null;
}

/** Puts a listed match on the table, or has the coach go over it. */
export interface OpenPastMatch {
  type: "open";
  file: string;
  purpose: "Resume" | "Review";
}

/** Asks for a person's progress, or with null stops working it out. */
export interface ShowProgress {
  type: "progress";
  person: string | null;
}
