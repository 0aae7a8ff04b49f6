/** A Vega-Lite chart whose rows change in place, so that tooltips and clicks survive an update. */
import type { View } from "vega";
import type { EmbedOptions, Result } from "vega-embed";
import { html, onResize } from "../dom";
import "./chart.css";
import { type Channel, loadVega, type Vega } from "./load";

export type Spec = Record<string, unknown>;
/** A row's `key` tells which row of the last update this one replaces. */
export type Row = Record<string, unknown>;
export type Datum = Record<string, unknown>;

export interface ChartOptions {
  /** Stretch the plot to the element's width. Otherwise it only shrinks, when it has to. */
  fill?: boolean;
  /** The pointer moved on to a mark, or off them all. */
  onPoint?: (datum: Datum | null) => void;
  onPick?: (datum: Datum) => void;
}

const NARROWEST_PLOT = 80;
const GUIDE = { labelColor: "currentColor", titleColor: "currentColor" };
const RULES = { domainColor: "#888", tickColor: "#888", gridColor: "#8883" };
/** Under a chart's own config, so that one with no colours of its own suits a dark page too. */
const PAGE_COLOURS: EmbedOptions["config"] = {
  background: "transparent",
  axis: { ...GUIDE, ...RULES },
  legend: GUIDE,
  header: GUIDE,
  title: { color: "currentColor", subtitleColor: "currentColor" },
  text: { color: "currentColor" },
  rule: { color: "currentColor" },
  view: { stroke: "#8883" },
};

interface Drawn {
  result: Result;
  specText: string;
  rows: Map<string, Map<unknown, Row>>;
  /** The signal that holds the plots' width, and its value in the spec. */
  width: { name: string; natural: number } | null;
}

export class Chart {
  readonly element = html("div", { class: "gw-chart" });
  private readonly canvas = this.element.appendChild(html("div"));
  private wanted: { spec: Spec; data: Record<string, Row[]> } | null = null;
  private readonly params = new Map<string, unknown>();
  private drawn: Drawn | null = null;
  private queue = Promise.resolve();
  private queued = false;
  private isUnderPointer = false;

  /** `channel` is the model of a `PicturedWidget`; `signal` ends the chart. */
  constructor(
    private readonly channel: Channel,
    private readonly signal: AbortSignal,
    private readonly options: ChartOptions = {},
  ) {
    let width = 0;
    const followWidth = () => {
      if (this.element.clientWidth === width) return;
      width = this.element.clientWidth;
      if (width) void this.schedule();
      else this.clearHover();
    };
    onResize(this.element, followWidth, signal);
    this.element.addEventListener("pointerleave", () => this.clearHover());
    signal.addEventListener("abort", () => {
      this.clearHover();
      this.drawn?.result.finalize();
    });
  }

  /** Show `spec`, with rows for each of its `alt.NamedData`. An equal spec is not redrawn. */
  draw(spec: Spec, data: Record<string, Row[]> = {}): Promise<void> {
    this.wanted = { spec, data };
    return this.schedule();
  }

  /** Take what is drawn off the page until the next `draw`, because it is out of date. */
  conceal(): void {
    this.clearHover();
    this.wanted = null;
    delete this.element.dataset.drawn;
    // Its place is kept, so that what lies below does not jump when the next one comes.
    this.element.style.minHeight = `${this.canvas.querySelector("svg")?.getAttribute("height") ?? 0}px`;
    this.canvas.remove();
  }

  /** Set one of the spec's `alt.param` values. */
  setParam(name: string, value: unknown): void {
    if (this.params.get(name) === value) return;
    this.params.set(name, value);
    void this.schedule();
  }

  /** Vega only drops its tooltip when the pointer moves, not when the mark goes from under it. */
  private clearHover(): void {
    if (!this.isUnderPointer) return;
    this.isUnderPointer = false;
    const tooltip = document.getElementById("vg-tooltip-element");
    tooltip?.classList.remove("visible");
    tooltip?.replaceChildren();
    this.options.onPoint?.(null);
  }

  /** Vega runs one update at a time; those that pile up behind it merge into the latest. */
  private schedule(): Promise<void> {
    if (this.queued) return this.queue;
    this.queued = true;
    this.queue = this.queue
      .then(async () => {
        const vega = await loadVega(this.channel, this.signal).finally(() => (this.queued = false));
        if (!this.signal.aborted) await this.update(vega);
      })
      .catch((error: unknown) => {
        this.drawn = null;
        this.canvas.textContent = `This chart could not be drawn. ${String(error)}`;
        this.element.append(this.canvas);
      });
    return this.queue;
  }

  private async update(vega: Vega): Promise<void> {
    const { wanted } = this;
    if (!wanted) return;
    const { spec, data } = wanted;
    const specText = JSON.stringify(spec);
    if (this.drawn?.specText !== specText) this.drawn = await this.embed(vega, specText, data);
    const { result, rows } = this.drawn;
    for (const [name, fresh] of Object.entries(data)) {
      const shown = rows.get(name) ?? new Map<unknown, Row>();
      rows.set(name, shown);
      if (updateRows(vega, result.view, name, shown, fresh)) this.clearHover();
    }
    for (const [name, value] of this.params) result.view.signal(name, value);
    await result.view.resize().runAsync();
    await this.fit(this.drawn);
    await setPlotWidth(this.drawn);
    if (this.wanted === wanted) this.reveal();
  }

  private reveal(): void {
    if (!this.canvas.parentNode) this.element.append(this.canvas);
    this.element.style.minHeight = "";
    this.element.dataset.drawn = "";
  }

  private async embed(vega: Vega, specText: string, data: Record<string, Row[]>): Promise<Drawn> {
    this.clearHover();
    this.drawn?.result.finalize();
    const spec = JSON.parse(specText) as Spec & { config?: Spec };
    const background = spec.background ?? spec.config?.background ?? "transparent";
    const rows: Drawn["rows"] = new Map();
    const result = await vega.embed(this.canvas, spec, {
      mode: "vega-lite",
      renderer: "svg",
      actions: false,
      defaultStyle: false,
      config: background === "transparent" ? PAGE_COLOURS : {},
      tooltip: { theme: "golfwidget" },
      // Starting with the rows spares Vega a first layout with empty scales.
      patch: (compiled) => {
        for (const source of compiled.data ?? []) {
          const values = data[source.name]?.map((row) => ({ ...row }));
          if (!values) continue;
          Object.assign(source, { values });
          rows.set(source.name, new Map(values.map((row) => [row.key, row])));
        }
        return compiled;
      },
    });
    styleTooltips();
    const { view } = result;
    const { onPoint, onPick } = this.options;
    const datumOf = (item: unknown) => (item as { datum?: Datum } | null)?.datum ?? null;
    view.addEventListener("pointermove", (_, item) => {
      this.isUnderPointer = true;
      onPoint?.(datumOf(item));
    });
    view.addEventListener("click", (_, item) => {
      const datum = datumOf(item);
      if (datum) onPick?.(datum);
    });
    return { result, specText, rows, width: widthSignal(result) };
  }

  /** Narrow the plots until the chart fits its element, or with `fill` also widen them. */
  private async fit({ result: { view }, width }: Drawn): Promise<void> {
    const room = this.element.clientWidth;
    if (!width || !room) return;
    const outer = () => Number(this.canvas.querySelector("svg")?.getAttribute("width"));
    // Plots may stand side by side. How many shows in how much the first step narrows the chart.
    for (let step = 0, plots = 1; step < 3; step++) {
      const [before, plot] = [outer(), view.signal(width.name) as number];
      const most = this.options.fill ? Infinity : width.natural;
      const fitted = Math.floor(plot + (room - before) / plots);
      const next = Math.min(most, Math.max(NARROWEST_PLOT, fitted));
      if (!(Math.abs(next - plot) >= 2)) return;
      await view.signal(width.name, next).resize().runAsync();
      const saved = before - outer();
      if (next < plot && saved < (plot - next) / 2) {
        // A legend or a title is holding the width, so a narrower plot would only be harder to read.
        await view
          .signal(width.name, plot - saved)
          .resize()
          .runAsync();
        return;
      }
      plots = Math.max(1, Math.round(saved / (plot - next)));
    }
  }
}

/** Bring a data set's rows up to date by their keys. Returns whether any row was removed. */
function updateRows(
  vega: Vega,
  view: View,
  name: string,
  shown: Map<unknown, Row>,
  wanted: Row[],
): boolean {
  const changes = vega.changeset();
  const gone = new Map(shown);
  for (const row of wanted) {
    const old = shown.get(row.key);
    gone.delete(row.key);
    if (old) {
      for (const [field, value] of Object.entries(row)) {
        if (old[field] !== value) changes.modify(old, field, value);
      }
    } else {
      // Vega marks the objects that it is given, and one model's rows may go to several views.
      const copy = { ...row };
      shown.set(row.key, copy);
      changes.insert(copy);
    }
  }
  for (const [key, old] of gone) {
    shown.delete(key);
    changes.remove(old);
  }
  view.change(name, changes);
  return gone.size > 0;
}

/** Copy the plot's width into the spec's `plotWidth` param, if any, for its expressions to use. */
async function setPlotWidth({ result: { view, vgSpec }, width }: Drawn): Promise<void> {
  if (width && vgSpec.signals?.some(({ name }) => name === "plotWidth")) {
    await view.signal("plotWidth", view.signal(width.name)).runAsync();
  }
}

/** Vega-Lite gives a plot of fixed width one of these names, unless several widths differ. */
function widthSignal({ view, vgSpec }: Result): Drawn["width"] {
  const fixed = (vgSpec.signals ?? []).filter((signal) => !("update" in signal));
  const child = fixed.find(({ name }) => name === "childWidth" || name === "child_width");
  const name = child?.name ?? (typeof vgSpec.width === "number" ? "width" : null);
  return name ? { name, natural: view.signal(name) as number } : null;
}

/** Vega's tooltip hangs on <body>, out of reach of a style sheet inside a shadow root. */
function styleTooltips(): void {
  if (document.getElementById("gw-tooltip-style")) return;
  const tip = "#vg-tooltip-element.golfwidget-theme";
  const rules = `
    ${tip} { z-index: 10000; padding: 6px 10px; border: 1px solid #fff3; border-radius: 8px;
      background: #1d2a24f5; color: #fff; font: 12px/1.35 system-ui, sans-serif;
      pointer-events: none; }
    ${tip} h2 { margin: 0 0 2px; color: inherit; font-size: 12px; }
    ${tip} table tr td.key { color: #c3cec7; }`;
  document.head.append(html("style", { id: "gw-tooltip-style" }, rules));
}
