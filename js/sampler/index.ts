/** The entry point of static/sampler.js, the page's half of golfwidget/lessons/sampler.py. */
import type { AnyModel } from "@anywidget/types";
import { Field } from "../answer/field";
import type { BoxRequest } from "../answer/messages";
import { type Card, cardPicture } from "../cards";
import { button, html, setAttributes, setText } from "../dom";
import { watch } from "../link";
import { Notice, tool } from "../tool";
import { SamplerCharts } from "./charts";
import type { SamplerRequest, SamplerState, SamplerTab } from "./messages";
import "./sampler.css";

const TABS: SamplerTab[] = ["estimate", "outcomes", "repeats"];
const BATCHES = [5, 25, 100, 400];
const FIRST_STEPS = {
  trial: "Finish the trial first.",
  prediction: "Predict first, and then run it.",
  nothing: "Press Run 1 to try it once.",
};

const hand = (cards: Card[]) => html("div", { class: "gw-cluster" }, ...cards.map(cardPicture));

/** A row of buttons, of which one is pressed. */
function picker<T extends string | number>(label: string, choices: T[], pick: (one: T) => void) {
  const buttons = choices.map((choice) => {
    const text = String(choice).replace(/^./, (first) => first.toUpperCase());
    return button(text, () => pick(choice), { "data-choice": choice });
  });
  return html("div", { class: "gw-segments", role: "group", "aria-label": label }, ...buttons);
}

function sampler(model: AnyModel, signal: AbortSignal): HTMLElement {
  const state = () => model.get("_view") as SamplerState;
  const notice = new Notice<SamplerRequest | BoxRequest>(model, signal);
  const { link } = notice;
  const field = new Field(model, link, signal);
  const title = html("div", { class: "gw-sampler-title" });
  const count = html("span", { class: "gw-sampler-count" });
  const dealt = html("div", { class: "gw-cluster gw-sampler-dealt" });
  const spoken = html("div", { class: "gw-spoken", role: "status" });
  const caption = html("span", { class: "gw-small" });

  const open = (tab: SamplerTab, batch = state().batch) => link.send({ type: "show", tab, batch });
  const tabs = picker("Chart", TABS, open);
  const sizes = [...new Set([...BATCHES, state().batch])].sort((a, b) => a - b);
  const sizePicker = picker("Trials in each estimate", sizes, (size) => open("repeats", size));
  const batches = html("div", { class: "gw-cluster" }, "Trials in each", sizePicker);
  const aboveChart = html("div", { class: "gw-row" }, batches, caption);
  const charts = new SamplerCharts(model, signal, aboveChart);
  const run = (trials: number) =>
    state().waits_for === "prediction" ? field.focus() : link.send({ type: "run", trials });
  const runs = [1, 100, 10_000].map((trials) =>
    button(`Run ${trials.toLocaleString("en")}`, () => run(trials), {
      class: "gw-button gw-primary",
    }),
  );
  const clear = button("Start again", () => link.send({ type: "clear" }));
  const controls = html("div", { class: "gw-cluster gw-sampler-controls" }, ...runs, clear, tabs);
  const below = [state().asks && field.element, controls, notice.element, charts.element];
  const root = html(
    "div",
    { class: "gw-sampler" },
    html("div", { class: "gw-tool-felt" }, html("div", { class: "gw-row" }, title, count), dealt),
    html("div", { class: "gw-stack" }, ...below),
    spoken,
  );

  function show(animate: boolean): void {
    const view = state();
    setText(title, view.title);
    setText(count, view.count);
    setText(spoken, view.result && `${view.result}. So far: ${view.summary}.`);
    setText(caption, view.chart.caption);
    notice.show(view.note);
    setAttributes(root, { "data-waits-for": view.waits_for });
    for (const each of runs) each.ariaDisabled = String(!!view.waits_for);
    for (const choice of root.querySelectorAll<HTMLElement>("[data-choice]")) {
      choice.ariaPressed = String([view.tab, `${view.batch}`].includes(`${choice.dataset.choice}`));
    }
    batches.hidden = view.tab !== "repeats";
    aboveChart.hidden = batches.hidden && !view.chart.caption;
    tabs.hidden = charts.element.hidden = !!view.waits_for && view.trials === 0;
    if (!charts.element.hidden) charts.show(view, animate);
    const result = html("span", { "data-result": view.result }, view.result);
    if (view.result) dealt.replaceChildren(...view.hands.map(hand), result);
    else dealt.replaceChildren(cardPicture(), FIRST_STEPS[view.waits_for ?? "nothing"]);
  }

  watch(model, "_view", signal, () => show(!matchMedia("(prefers-reduced-motion)").matches));
  show(false);
  return root;
}

export default tool("_view", sampler);
