/** The entry point of static/sampler.js, the page's half of golfwidget/lessons/sampler.py. */
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { Field } from "../answer/field";
import type { BoxRequest } from "../answer/messages";
import { type Card, cardBack, cardFace, cardName } from "../cards";
import type { Spec } from "../chart/chart";
import { button, html, setAttributes, setText } from "../dom";
import { watch } from "../link";
import { keepWork } from "../saved_work";
import { mountTool, Notice } from "../tool";
import { EstimateChart, Histogram } from "./charts";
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
  const label = cards.map(cardName).join(", ");
  const faces = cards.map((card) => html("span", { class: "gw-card" }, cardFace(card)));
  return html("div", { class: "gw-sampler-hand", role: "img", "aria-label": label }, ...faces);
}

class Sampler {
  readonly element = html("div", { class: "gw-sampler" });
  private readonly title = html("div", { class: "gw-sampler-title" });
  private readonly dealt = html("div", { class: "gw-sampler-dealt" });
  private readonly count = html("span", { class: "gw-sampler-count" });
  private readonly spoken = html("div", { class: "gw-spoken", role: "status" });
  private readonly notice: Notice<SamplerRequest | BoxRequest>;
  private readonly histogram: Histogram;
  private readonly estimate: EstimateChart;
  private readonly picker: HTMLElement;
  private readonly runs: HTMLElement[];
  private readonly tabs: [string, HTMLElement][];

  constructor(
    private readonly model: AnyModel<Traits>,
    signal: AbortSignal,
  ) {
    this.notice = new Notice(model, signal);
    this.estimate = new EstimateChart(model, signal, model.get("_specs").estimate);
    const { link } = this.notice;
    const field = new Field(model, link, signal);
    this.histogram = new Histogram(model, signal, model.get("_specs").histogram, (batch) =>
      link.send({ type: "show", tab: "repeats", batch }),
    );
    this.runs = [1, 100, 10_000].map((trials) => {
      const run = () =>
        model.get("_view").waits_for === "prediction"
          ? field.focus()
          : link.send({ type: "run", trials });
      return button(`Run ${trials.toLocaleString("en-US")}`, run, {
        class: "gw-button gw-primary",
      });
    });
    this.tabs = (Object.keys(TABS) as SamplerTab[]).map((tab) => [
      tab,
      button(TABS[tab], () => link.send({ type: "show", tab, batch: model.get("_view").batch })),
    ]);
    const clear = button("Start again", () => link.send({ type: "clear" }));
    this.picker = html(
      "div",
      { class: "gw-sampler-tabs", role: "group", "aria-label": "Chart" },
      ...this.tabs.map(([, element]) => element),
    );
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
        html("div", { class: "gw-sampler-controls" }, ...this.runs, clear, this.picker),
        this.notice.element,
        this.estimate.element,
        this.histogram.element,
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
    for (const [tab, element] of this.tabs) {
      setAttributes(element, { "aria-pressed": String(tab === view.tab) });
    }
    const isEmpty = !!view.waits_for && view.trials === 0;
    this.picker.hidden = isEmpty;
    this.estimate.element.hidden = isEmpty || !!view.histogram;
    this.histogram.element.hidden = isEmpty || !view.histogram;
    if (!this.estimate.element.hidden) this.estimate.show(view, animate);
    if (!this.histogram.element.hidden) this.histogram.show(view);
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
