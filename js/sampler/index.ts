/** The entry point of static/sampler.js, the page's half of golfwidget/lessons/sampler.py. */
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { Field } from "../answer/field";
import type { BoxRequest } from "../answer/messages";
import { type Card, cardBack, cardFace } from "../cards";
import type { Spec } from "../chart/chart";
import { button, html, setAttributes, setText } from "../dom";
import { watch } from "../link";
import { keepWork } from "../saved_work";
import { mountTool, Notice } from "../tool";
import { SamplerCharts } from "./charts";
import type { SamplerRequest, SamplerState, SamplerTab } from "./messages";
import "./sampler.css";

interface Traits {
  _specs: { estimate: Spec; histogram: Spec };
  _view: SamplerState;
}

const TABS: Record<SamplerTab, string> = {
  estimate: "Estimate",
  outcomes: "Outcomes",
  repeats: "Repeats",
};
const FIRST_STEPS = {
  trial: "Finish the trial first.",
  prediction: "Predict first, and then run it.",
};

function hand(cards: Card[]): HTMLElement {
  const label = cards.map((card) => card.name).join(", ");
  const faces = cards.map((card) => html("span", { class: "gw-card" }, cardFace(card)));
  return html("div", { class: "gw-sampler-hand", role: "img", "aria-label": label }, ...faces);
}

/** A row of buttons, of which one is pressed. */
function picker<T extends string | number>(
  label: string,
  choices: [T, string][],
  pick: (choice: T) => void,
): HTMLElement {
  const buttons = choices.map(([choice, text]) =>
    button(text, () => pick(choice), { class: "gw-button", "data-choice": choice }),
  );
  return html("div", { class: "gw-sampler-tabs", role: "group", "aria-label": label }, ...buttons);
}

class Sampler {
  readonly element = html("div", { class: "gw-sampler" });
  private readonly title = html("div", { class: "gw-sampler-title" });
  private readonly dealt = html("div", { class: "gw-sampler-dealt" });
  private readonly count = html("span", { class: "gw-sampler-count" });
  private readonly spoken = html("div", { class: "gw-spoken", role: "status" });
  private readonly notice: Notice<SamplerRequest | BoxRequest>;
  private readonly caption = html("span", { class: "gw-small" });
  private readonly charts: SamplerCharts;
  private readonly tabs: HTMLElement;
  private readonly batches: HTMLElement;
  private readonly runs: HTMLElement[];

  constructor(
    private readonly model: AnyModel<Traits>,
    signal: AbortSignal,
  ) {
    this.notice = new Notice(model, signal);
    const { link } = this.notice;
    const field = new Field(model, link, signal);
    const show = (tab: SamplerTab, batch = model.get("_view").batch) =>
      link.send({ type: "show", tab, batch });
    this.tabs = picker("Chart", Object.entries(TABS) as [SamplerTab, string][], show);
    const sizes = model.get("_view").batches.map((size): [number, string] => [size, `${size}`]);
    this.batches = html(
      "div",
      { class: "gw-sampler-batches" },
      "Trials in each",
      picker("Trials in each estimate", sizes, (size) => show("repeats", size)),
    );
    const controls = html("div", { class: "gw-row" }, this.batches, this.caption);
    this.charts = new SamplerCharts(model, signal, model.get("_specs"), controls);
    this.runs = [1, 100, 10_000].map((trials) => {
      const run = () =>
        model.get("_view").waits_for === "prediction"
          ? field.focus()
          : link.send({ type: "run", trials });
      return button(`Run ${trials.toLocaleString("en-US")}`, run, {
        class: "gw-button gw-primary",
      });
    });
    const clear = button("Start again", () => link.send({ type: "clear" }));
    this.element.append(
      html(
        "div",
        { class: "gw-tool-felt" },
        html("div", { class: "gw-sampler-head" }, this.title, this.count),
        this.dealt,
      ),
      html(
        "div",
        { class: "gw-stack" },
        field.element,
        html("div", { class: "gw-sampler-controls" }, ...this.runs, clear, this.tabs),
        this.notice.element,
        this.charts.element,
      ),
      this.spoken,
    );

    const changed = () => this.show(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    watch(model, "_view", signal, changed);
    this.show(false);
  }

  private show(animate: boolean): void {
    const view = this.model.get("_view");
    setText(this.title, view.title);
    setText(this.count, view.count);
    setText(this.spoken, view.result && `${view.result}. So far: ${view.summary}.`);
    this.notice.show(view.note);
    setAttributes(this.element, { "data-waits-for": view.waits_for });
    for (const run of this.runs) setAttributes(run, { "aria-disabled": String(!!view.waits_for) });
    for (const choice of this.element.querySelectorAll<HTMLElement>("[data-choice]")) {
      const isChosen = [view.tab, `${view.batch}`].includes(choice.dataset.choice ?? "");
      setAttributes(choice, { "aria-pressed": String(isChosen) });
    }
    setText(this.caption, view.chart.caption);
    this.batches.hidden = view.tab !== "repeats";
    this.tabs.hidden = this.charts.element.hidden = !!view.waits_for && view.trials === 0;
    if (!this.charts.element.hidden) this.charts.show(view, animate);
    const outcome = view.result
      ? html("span", { class: "gw-sampler-result", "data-result": view.result }, view.result)
      : html(
          "span",
          {},
          view.waits_for ? FIRST_STEPS[view.waits_for] : "Press Run 1 to try it once.",
        );
    const deck = !view.result && html("span", { class: "gw-card" }, cardBack());
    this.dealt.replaceChildren(...(deck ? [deck] : view.hands.map(hand)), outcome);
  }
}

const widget: AnyWidget<Traits> = {
  initialize: keepWork,
  render({ model, el }) {
    const life = new AbortController();
    mountTool(new Sampler(model, life.signal).element, el, life.signal);
    return () => life.abort();
  },
};

export default widget;
