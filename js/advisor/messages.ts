// Written by scripts/write_messages.py from golfwidget/widgets/advisor/messages.py. Change it there.

export type OracleStatus = "unavailable" | "idle" | "learning" | "thinking" | "ready" | "failed";

export type SettingName = "by" | "opponents" | "you";

export type OracleRequest = AskOracle | Sharpen | SetAlwaysOn | ChangeSetting;

/** The chosen value, and each value on offer with its label. */
export interface Menu {
  value: string;
  offered: [string, string][];
}

/** The whole panel, for one `version` of the table. */
export interface OracleState {
  version: number;
  status: OracleStatus;
  message: string;
  always_on: boolean;
  setting: Record<SettingName, Menu>;
  progress: number;
  can_sharpen: boolean;
  advice: AdviceView | null;
}

/** Asks for advice about one `version` of the table. */
export interface AskOracle {
  type: "ask";
  version: number;
}

/** Asks for more playouts. */
export interface Sharpen {
  type: "sharpen";
  version: number;
}

/** Switches advice at every decision on or off. */
export interface SetAlwaysOn {
  type: "always";
  on: boolean;
}

/** Picks a value from one of the menus. */
export interface ChangeSetting {
  type: "set";
  name: SettingName;
  value: string;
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
