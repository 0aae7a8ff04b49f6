// Written by scripts/write_messages.py from golfwidget/advice/presenter.py. Change it there.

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
