/** The chart that is open, under its figures: the running estimate, or a histogram. */
import { Chart } from "../chart/chart";
import type { Channel } from "../chart/load";
import { html } from "../dom";
import type { FigureTile, SamplerChart, SamplerState } from "./messages";

const PLAY_MS = 900;

function tile({ label, text, line }: FigureTile): HTMLElement {
  const name = html("dt", {}, line && html("i", { style: `border-top: ${line}` }), label);
  return html("div", {}, name, " ", html("dd", {}, text));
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
  private readonly tiles = html("dl", { class: "gw-tiles" });
  private readonly chart: Chart;
  /** The chart that was last drawn, and its number of trials. */
  private drawn: [SamplerChart, number] | null = null;
  private frame = 0;

  /** `controls` go between the figures and the chart. */
  constructor(channel: Channel, signal: AbortSignal, controls: HTMLElement) {
    this.chart = new Chart(channel, signal, { fill: true });
    this.chart.element.ariaHidden = "true";
    this.element.append(this.tiles, controls, this.chart.element);
    signal.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  /** With `animate`, new trials are played out, rather than jump to their end. */
  show({ chart, marks, tab, trials }: SamplerState, animate: boolean): void {
    cancelAnimationFrame(this.frame);
    const [from, shown] = this.drawn?.[1] ? this.drawn : [chart, 1];
    const start = performance.now();
    const step = () => {
      const done = (performance.now() - start) / PLAY_MS;
      const isLast = !animate || tab !== "estimate" || done >= 1 || trials <= shown + 1;
      const upTo = shown * (trials / shown) ** done;
      this.drawn = isLast ? [chart, trials] : [earlier(chart, upTo, from, done), upTo];
      this.draw(this.drawn[0], marks);
      if (!isLast) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  private draw({ spec, rows, low, high, tiles }: SamplerChart, marks: FigureTile[]): void {
    this.tiles.replaceChildren(...[...tiles, ...marks].map(tile));
    this.chart.setParam("low", low);
    this.chart.setParam("high", high);
    this.chart.element.toggleAttribute("data-empty", Object.values(rows).flat().length === 0);
    void this.chart.draw(spec, rows);
  }
}
