// Written by scripts/write_messages.py from golfwidget/lessons/sampler.py. Change it there.
import type { EnterText } from "../answer/messages";
import type { CardView } from "../board/view";

export type SamplerTab = "estimate" | "outcomes" | "repeats";

export type SamplerRequest = RunTrials | StartAgain | ShowTab | EnterText;

/** The words, the last trial's cards, and the chart that is open. */
export interface SamplerState {
  title: string;
  trials: number;
  count: string;
  summary: string;
  note: string;
  waits_for: "trial" | "prediction" | null;
  asks: boolean;
  tab: SamplerTab;
  batch: number;
  chart: SamplerChart;
  marks: FigureTile[];
  hands: CardView[][];
  result: string;
}

/** Asks for more trials. */
export interface RunTrials {
  type: "run";
  trials: number;
}

/** Stops, and forgets every trial. */
export interface StartAgain {
  type: "clear";
}

/** Picks a chart, and how many trials make each repeated estimate. */
export interface ShowTab {
  type: "show";
  tab: SamplerTab;
  batch: number;
}

/** A spec, its rows by name and the ends of its scale, with the figures and words around it. */
export interface SamplerChart {
  spec: Record<string, unknown>;
  rows: Record<string, Record<string, unknown>[]>;
  low: number;
  high: number;
  tiles: FigureTile[];
  caption: string;
}

/** A figure over the chart. `line` is the CSS border that makes it the chart's legend too. */
export interface FigureTile {
  label: string;
  text: string;
  line: string;
}
