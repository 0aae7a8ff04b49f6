/** Shows advice: the best move and why, the ranked bars, and folded details. */
import { Chart, type Datum } from "../chart/chart";
import { fold, onArrows, Select, showTiles, spokenTable, unbroken } from "../chart/parts";
import { button, html, setChildren, setText } from "../dom";
import type { PanelHost } from "../panel";
import "./advice.css";
import type { AdviceView, OptionView, ReasonView } from "./view";

export type AdviceHost = Pick<PanelHost, "model" | "signal" | "announce" | "highlight">;

/** More rows would not fit a small laptop. Longer lists are folded, to leave room for a button. */
const MOST_ROWS = 7;
const OTHERS_WHEN_FOLDED = 4;

export const stack = (...children: Node[]) => html("div", { class: "gw-stack" }, ...children);
export const small = (text = "") => html("p", { class: "gw-small" }, text);

/** Why the best move beats another: its lead, a sentence, and the parts that add up to the lead. */
export class ReasonDisplay {
  private readonly lead = html("p", { class: "gw-lead" });
  private readonly sentence = html("p", { class: "gw-verdict-why" });
  private readonly parts = html("table", { class: "gw-parts" });
  private readonly more = html("div", { class: "gw-reason" }, this.sentence, this.parts);
  readonly element = html("div", {}, this.lead, this.more);

  show(reason: ReasonView | null | undefined): void {
    this.element.hidden = !reason;
    setText(this.lead, unbroken(reason?.lead ?? ""));
    setText(this.sentence, unbroken(reason?.sentence ?? ""));
    const rows = (reason?.parts ?? []).map(({ label, text }) =>
      html(
        "tr",
        { "data-gain": text.startsWith("+") },
        html("th", { scope: "row" }, label),
        html("td", {}, text),
      ),
    );
    const caption = rows.length > 0 && html("caption", {}, "The best move’s gains");
    setChildren(this.parts, caption, ...rows);
  }
}

export class AdviceDisplay {
  /** The verdict, the bars and the small print. */
  readonly element: HTMLElement;
  /** The folded details, which go last in a panel. */
  readonly folds: HTMLElement;
  /** The box with the best move. Its `data-grade` can set its colour. */
  readonly verdict: HTMLElement;
  private readonly standing = html("p", { class: "gw-verdict-kind" });
  private readonly headline = html("p", { class: "gw-verdict-words" });
  private readonly reason = new ReasonDisplay();
  private readonly notes = html("div");
  private readonly assumptions = small();
  private readonly legend = small();
  private readonly ranking: Ranking;
  private readonly details: Details;
  private advice: AdviceView | null = null;
  private picked: string | null = null;

  /** `withStanding` puts "Best move", or a grade in its place, above the headline. */
  constructor(host: AdviceHost, withStanding = true) {
    this.ranking = new Ranking(host, (option) => this.pick(option));
    this.details = new Details(host, (option) => this.pick(option));
    this.standing.hidden = !withStanding;
    this.verdict = html("div", { class: "gw-verdict" }, this.standing, this.headline);
    this.verdict.append(this.reason.element, this.notes);
    const parts = [this.verdict, this.assumptions, this.ranking.element, this.ranking.more];
    this.element = html("div", { class: "gw-stack gw-advice" }, ...parts, this.legend);
    this.folds = this.details.element;
    this.show(null);
  }

  show(advice: AdviceView | null): void {
    if (advice?.headline !== this.advice?.headline) this.picked = null;
    this.advice = advice;
    this.element.hidden = this.folds.hidden = !advice;
    setText(this.standing, advice?.standing ?? "");
    setText(this.headline, advice?.headline ?? "");
    const note = (text: string) => html("p", { class: "gw-note" }, unbroken(text));
    setChildren(this.notes, ...(advice?.notes ?? []).map(note));
    setText(this.legend, advice?.legend ?? "");
    setText(this.assumptions, advice?.assumptions ?? "");
    this.ranking.show(advice);
    this.showReason();
  }

  /** The verdict, for a screen reader. */
  spoken(): string {
    const reason = this.find(this.advice?.compared)?.reason;
    return reason ? `${this.advice?.headline}. ${reason.lead} ${reason.sentence}`.trim() : "";
  }

  private pick(option: string): void {
    this.picked = option;
    this.showReason();
  }

  private showReason(): void {
    const picked = this.find(this.picked);
    this.reason.show((picked ?? this.find(this.advice?.compared))?.reason);
    this.details.show(this.advice, picked ?? this.advice?.options[0]);
  }

  private find(name?: string | null): OptionView | undefined {
    return this.advice?.options.find(({ option }) => option === name);
  }
}

/** The bars, which answer to the pointer and the arrow keys, and the same as a table. */
class Ranking {
  readonly element = html("div", {
    class: "gw-ranking",
    role: "group",
    tabindex: 0,
    "aria-label": "The moves, best first. Arrow keys point at each, and Enter explains it.",
  });
  readonly more = button("", () => this.show(this.advice, !this.showsAll), { class: "gw-more" });
  private readonly table = html("div", { class: "gw-spoken" });
  private readonly chart: Chart;
  private advice: AdviceView | null = null;
  private showsAll = false;
  private rows: OptionView[] = [];
  private pointed: string | null = null;

  constructor(
    private readonly host: AdviceHost,
    explain: (option: string) => void,
  ) {
    const optionOf = (datum: Datum | null) =>
      typeof datum?.option === "string" ? datum.option : null;
    this.chart = new Chart(host.model, host.signal, {
      fill: true,
      onPoint: (datum) => this.point(optionOf(datum)),
      onPick: (datum) => {
        this.point(optionOf(datum));
        if (this.pointed) explain(this.pointed);
      },
    });
    this.chart.element.ariaHidden = "true";
    this.element.append(this.chart.element, this.table);

    onArrows(this.element, (by) => {
      const at = this.rows.findIndex(({ option }) => option === this.pointed);
      const row = this.rows[Math.max(0, at + by)];
      if (!row) return;
      this.point(row.option);
      const figures = row.figures.map(({ label, text }) => `${label} ${text}`);
      host.announce(`${row.label}: ${figures.join(", ")}`);
    });
    this.element.addEventListener("keydown", (event) => {
      const row = this.rows.find(({ option }) => option === this.pointed);
      if (event.key !== "Enter" || event.shiftKey || !row) return;
      event.preventDefault();
      event.stopPropagation();
      explain(row.option);
      host.announce(`${row.reason.lead} ${row.reason.sentence}`);
    });
    this.element.addEventListener("blur", () => this.point(null));
  }

  show(advice: AdviceView | null, showsAll = this.showsAll): void {
    const wasEmpty = !this.advice;
    [this.advice, this.showsAll] = [advice, showsAll];
    const all = advice?.options ?? [];
    const others = all.filter(({ option }) => option !== advice?.compared);
    const folded = all.length > MOST_ROWS ? others.slice(OTHERS_WHEN_FOLDED) : [];
    this.rows = all.filter((row) => showsAll || !folded.includes(row));
    this.more.hidden = folded.length === 0;
    setText(this.more, showsAll ? "Show only the best moves" : `Show all ${all.length} moves`);
    if (!advice) {
      if (!wasEmpty) this.point(null);
      this.chart.conceal();
      this.table.replaceChildren();
      return;
    }
    const shown = new Set<unknown>(this.rows.map(({ option }) => option));
    const rows = advice.ranking.rows.filter(({ option }) => shown.has(option));
    void this.chart.draw(advice.ranking.spec, { rows });
    this.light();
    this.table.replaceChildren(
      spokenTable(
        `The Oracle’s figures, from ${advice.playouts}`,
        ["Move", ...(this.rows[0]?.figures ?? []).map(({ label }) => label)],
        this.rows.map(({ label, figures }) => [label, ...figures.map(({ text }) => text)]),
      ),
    );
  }

  private point(option: string | null): void {
    if (option !== this.pointed) this.chart.setParam("pointed", option ?? "");
    this.pointed = option;
    this.light();
  }

  /** Light the move that is pointed at on the cards, and otherwise the best. */
  private light(): void {
    const row = this.rows.find(({ option }) => option === this.pointed) ?? this.rows[0];
    this.host.highlight(row?.moves ?? null);
  }
}

/** Where the figures come from. A chart is drawn only while its fold is open. */
class Details {
  readonly element: HTMLElement;
  private readonly choice: Select;
  private readonly scores = html("dl", { class: "gw-tiles" });
  private readonly charts: Record<"distribution" | "draws" | "convergence", Chart>;
  private readonly folds: Record<keyof Details["charts"], HTMLDetailsElement>;
  private shown: [AdviceView | null, OptionView | undefined] = [null, undefined];

  constructor(host: AdviceHost, onChoose: (option: string) => void) {
    const chart = () => new Chart(host.model, host.signal, { fill: true });
    this.choice = new Select(onChoose);
    this.charts = { distribution: chart(), draws: chart(), convergence: chart() };
    const move = html("label", {}, "Your move: ", this.choice.element);
    this.folds = {
      distribution: fold(
        "How the hole could end",
        stack(move, this.scores, this.charts.distribution.element),
      ),
      draws: fold(
        "What a draw could bring",
        small("Blue ranks leave you better off than the average draw, the dashed line."),
        this.charts.draws.element,
      ),
      convergence: fold("How the figures settled", this.charts.convergence.element),
    };
    this.element = html("div", {}, ...Object.values(this.folds));
    for (const section of Object.values(this.folds)) {
      section.addEventListener("toggle", () => this.show(...this.shown));
    }
  }

  show(advice: AdviceView | null, chosen: OptionView | undefined): void {
    this.shown = [advice, chosen];
    const offered = advice?.options.map(({ option, label }): [string, string] => [option, label]);
    this.choice.show(offered ?? [], chosen?.option ?? "");
    showTiles(this.scores, chosen?.scores ?? []);
    const distribution = advice && { spec: advice.distribution_spec, rows: chosen?.distribution };
    const plots = { distribution, draws: advice?.draws, convergence: advice?.convergence };
    for (const name of ["distribution", "draws", "convergence"] as const) {
      const [plot, chart, section] = [plots[name], this.charts[name], this.folds[name]];
      section.hidden = !plot;
      if (plot?.rows && section.open) void chart.draw(plot.spec, { rows: plot.rows });
      else chart.conceal();
    }
  }
}
