/** The chart that is open, under its figures: the running estimate, or a histogram. */
import { Chart, type Spec } from "../chart/chart";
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
  const between = (end: string) =>
    (1 - done) * Number(from.params[end]) + done * Number(chart.params[end]);
  const scales = { most: Math.max(10, trials), low: between("low"), high: between("high") };
  return {
    ...chart,
    rows: { ...chart.rows, paths },
    params: { ...chart.params, ...scales },
    tiles: chart.tiles.map((each, place) => ({ ...each, text: texts.get(place) ?? each.text })),
  };
}

export class SamplerCharts {
  readonly element = html("div", { class: "gw-stack" });
  private readonly tiles = html("div", { class: "gw-sampler-tiles" });
  private readonly charts: Record<SamplerChart["spec"], Chart>;
  /** The running estimate that was last drawn, and its number of trials. */
  private drawn: [SamplerChart, number] | null = null;
  private frame = 0;

  /** `controls` go between the figures and the chart. */
  constructor(
    channel: Channel,
    signal: AbortSignal,
    private readonly specs: Record<SamplerChart["spec"], Spec>,
    controls: HTMLElement,
  ) {
    const chart = () => new Chart(channel, signal, { fill: true });
    this.charts = { estimate: chart(), histogram: chart() };
    setChildren(this.element, this.tiles, controls);
    signal.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  /** With `animate`, new trials are played out, rather than jump to their end. */
  show({ chart, marks, trials }: SamplerState, animate: boolean): void {
    cancelAnimationFrame(this.frame);
    if (chart.spec === "histogram") {
      this.draw(chart, marks);
      return;
    }
    const [from, shown] = this.drawn?.[1] ? this.drawn : [chart, 1];
    const start = performance.now();
    const step = () => {
      const done = (performance.now() - start) / PLAY_MS;
      const isLast = !animate || done >= 1 || trials <= shown + 1;
      const upTo = shown * (trials / shown) ** done;
      this.drawn = isLast ? [chart, trials] : [earlier(chart, upTo, from, done), upTo];
      this.draw(this.drawn[0], marks);
      if (!isLast) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  private draw({ spec, tiles, params, rows }: SamplerChart, marks: FigureTile[]): void {
    const chart = this.charts[spec];
    if (chart.element.parentNode !== this.element) {
      this.element.querySelector(".gw-chart")?.remove();
      this.element.append(chart.element);
    }
    this.tiles.replaceChildren(...[...tiles, ...marks].map(tile));
    for (const [name, value] of Object.entries(params)) chart.setParam(name, value);
    chart.element.ariaHidden = "true";
    chart.element.toggleAttribute("data-empty", Object.values(rows).flat().length === 0);
    void chart.draw(this.specs[spec], rows);
  }
}
