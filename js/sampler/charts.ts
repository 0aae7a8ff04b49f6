/** The sampler's two charts, each with its figures: the running estimate, and a histogram. */
import { Chart, type Spec } from "../chart/chart";
import type { Channel } from "../chart/load";
import { button, html, setAttributes, setText } from "../dom";
import type { EstimateRow, FigureTile, MarkRow, SamplerState } from "./messages";

const PLAY_MS = 900;
/** The scale fits the later trials only, so that it zooms in as the estimate settles. */
const ZOOM = 200;
/** The first few trials have the widest band by far, and are the first to be left out. */
const WILDEST = 20;

function scale(rows: EstimateRow[], marks: MarkRow[], trials: number): [low: number, high: number] {
  const first = Math.max(trials / ZOOM, Math.min(trials / 5, WILDEST));
  const values = rows
    .filter((row) => row.trials >= first)
    .flatMap((row) => [row.low ?? row.estimate, row.high ?? row.estimate])
    .concat(marks.map((mark) => mark.value));
  if (values.length === 0) return [0, 1];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = 0.1 * (high - low) || 1;
  return [low - room, high + room];
}

/** A chart under a row of figures. */
class FiguredChart {
  readonly element = html("div", { class: "gw-stack" });
  private readonly tiles = html("div", { class: "gw-sampler-tiles" });
  private readonly chart: Chart;

  constructor(
    channel: Channel,
    signal: AbortSignal,
    private readonly spec: Spec,
    private readonly controls: HTMLElement[] = [],
  ) {
    this.chart = new Chart(channel, signal, { fill: true });
    this.chart.element.ariaHidden = "true";
  }

  protected draw(tiles: FigureTile[], params: object, rows: Record<string, object[]>): void {
    // The chart joins the page only when it is opened, since an empty one would still be measured.
    if (!this.element.hasChildNodes()) {
      this.element.append(this.tiles, ...this.controls, this.chart.element);
    }
    this.tiles.replaceChildren(
      ...tiles.map(({ key, label, text }) =>
        html("div", { "data-key": key }, html("span", {}, label), " ", html("b", {}, text)),
      ),
    );
    for (const [name, value] of Object.entries(params)) this.chart.setParam(name, value);
    this.chart.element.toggleAttribute("data-empty", Object.values(rows).flat().length === 0);
    // Vega writes into the rows that it is given.
    void this.chart.draw(this.spec, structuredClone(rows) as Parameters<Chart["draw"]>[1]);
  }
}

/** Plays new trials out, rather than jump to their end. */
export class EstimateChart extends FiguredChart {
  private shown = 0;
  private frame = 0;

  constructor(channel: Channel, signal: AbortSignal, spec: Spec) {
    super(channel, signal, spec);
    signal.addEventListener("abort", () => cancelAnimationFrame(this.frame));
  }

  show(view: SamplerState, animate: boolean): void {
    cancelAnimationFrame(this.frame);
    const [from, start] = [Math.max(1, this.shown), performance.now()];
    const step = () => {
      const done = (performance.now() - start) / PLAY_MS;
      const isLast = !animate || done >= 1 || view.trials <= from + 1;
      this.drawUpTo(view, isLast ? view.trials : from * (view.trials / from) ** done);
      if (!isLast) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  private drawUpTo(view: SamplerState, trials: number): void {
    this.shown = trials;
    const rows = view.rows.filter((row) => row.trials <= trials);
    const latest = [...new Map(rows.map((row) => [row.place, row])).values()];
    const [low, high] = scale(rows, view.marks, trials);
    const bounded = view.is_rate ? { low: Math.max(0, low), high: Math.min(1, high) } : {};
    const tiles = latest.map((row) => ({ key: `${row.place}`, label: row.name, text: row.text }));
    this.draw(
      [...(tiles.length ? tiles : [{ key: "0", label: "Estimate", text: "–" }]), ...view.tiles],
      { most: Math.max(10, trials), is_rate: view.is_rate, low, high, ...bounded },
      { rows: rows.map((row) => ({ ...row, latest: latest.includes(row) })), marks: view.marks },
    );
  }
}

/** The outcomes, or the repeated estimates with buttons for the size of their batches. */
export class Histogram extends FiguredChart {
  private readonly caption: HTMLElement;
  private readonly sizes = html("div", { class: "gw-sampler-tabs" });
  private readonly picker: HTMLElement;

  constructor(
    channel: Channel,
    signal: AbortSignal,
    spec: Spec,
    private readonly onBatch: (batch: number) => void,
  ) {
    const row = html("div", { class: "gw-row" });
    super(channel, signal, spec, [row]);
    this.caption = html("span", { class: "gw-small" });
    this.picker = html(
      "div",
      { class: "gw-sampler-batches", role: "group", "aria-label": "Trials in each estimate" },
      "Trials in each",
      this.sizes,
    );
    row.append(this.picker, this.caption);
  }

  show({ histogram, tab, batch, batches, tiles }: SamplerState): void {
    if (!histogram) return;
    // The buttons are made once, so that they keep the keyboard's focus.
    if (!this.sizes.hasChildNodes()) {
      this.sizes.append(...batches.map((size) => button(String(size), () => this.onBatch(size))));
    }
    for (const size of this.sizes.children) {
      setAttributes(size, { "aria-pressed": String(size.textContent === String(batch)) });
    }
    this.picker.hidden = tab !== "repeats";
    setText(this.caption, histogram.caption);
    this.draw([...histogram.tiles, ...tiles], histogram.params, histogram.rows);
  }
}
