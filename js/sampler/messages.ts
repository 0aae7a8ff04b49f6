// Written by scripts/write_messages.py from golfwidget/lessons/sampler_view.py. Change it there.
import type { EnterText } from "../answer/messages";
import type { CardView } from "../board/view";

export type SamplerTab = "estimate" | "outcomes" | "repeats";

export type SamplerRequest = RunTrials | StartAgain | ShowTab | EnterText;

/** One result's estimate and band, after some number of trials. */
export interface EstimateRow {
  key: string;
  name: string;
  place: number;
  trials: number;
  estimate: number;
  low: number | null;
  high: number | null;
  text: string;
}

/** The words, the last trial's cards and the charts' rows. `tiles` give the marks' values. */
export interface SamplerState {
  title: string;
  is_rate: boolean;
  trials: number;
  count: string;
  summary: string;
  note: string;
  waits_for: "trial" | "prediction" | null;
  tab: SamplerTab;
  batch: number;
  batches: number[];
  histogram: HistogramState | null;
  hands: CardView[][];
  result: string;
  rows: EstimateRow[];
  marks: MarkRow[];
  tiles: FigureTile[];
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

/** The rows and params of `histogram_spec`, with the figures and words around the chart. */
export interface HistogramState {
  rows: Record<string, Record<string, unknown>[]>;
  params: Record<string, number | string>;
  tiles: FigureTile[];
  caption: string;
}

/** A line across a chart. */
export interface MarkRow {
  key: string;
  kind: "exact" | "guess";
  label: string;
  value: number;
  text: string;
}

/** A figure over a chart. `key` is a mark's kind, or the place of a result among the colours. */
export interface FigureTile {
  key: string;
  label: string;
  text: string;
}
