/** The chart that is open, under its figures: the running estimate, or a histogram. */
import { Chart } from "../chart/chart";
import type { Channel } from "../chart/load";
import { html, setChildren } from "../dom";
import type { FigureTile, SamplerChart, SamplerState } from "./messages";

const PLAY_MS = 900;

function tile({ label, text, line }: FigureTile): HTMLElement {
  const sample = html("i");
  sample.style.borderTop = line;
  const name = html("span", {}, line !== "" && sample, label);
  return html("div", { "data-is-drawn": line !== "" }, name, " ", html("b", {}, text));
}

/** The running estimate as it stood after fewer trials, on a scale part of the way to its own. */
function earlier(chart: SamplerChart, trials: number, from: SamplerChart, done: number) {
  const paths = (chart.rows.paths ?? []).filter((row) => Number(row.trials) <= trials);
  const texts = new Map(paths.map((row) => [row.place, String(row.text)]));
  return {
    ...chart,
    rows: { ...chart.rows, paths },
    low: from.low + done * (chart.low - from.low),
    high: from.high + done * (chart.high - from.high),
    tiles: chart.tiles.map((each, place) => ({ ...each, text: texts.get(place) ?? each.text })),
  };
}

export class SamplerCharts {
  readonly element = html("div", { class: "gw-stack" });
  private readonly tiles = html("div", { class: "gw-sampler-tiles" });
  private readonly chart: Chart;
  /** The running estimate that was last drawn, and its number of trials. */
  private draw({ spec, rows, low, high, tiles }: SamplerChart, marks: FigureTile[]): void {
    this.tiles.replaceChildren(...[...tiles, ...marks].map(tile));
    this.chart.setParam("low", low);
    this.chart.setParam("high", high);
    this.chart.element.toggleAttribute("data-empty", Object.values(rows).flat().length === 0);
    void this.chart.draw(spec, rows);
  }
}
