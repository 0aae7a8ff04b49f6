/** The Oracle's panel. The Python half is golfwidget/widgets/oracle_panel.py. */
import { loadVega } from "../chart/load";
import { fold, ProgressBar, reveal, Select } from "../chart/parts";
import { button, html, setAttributes, setSwitch, setText, toggle } from "../dom";
import type { MountPanel, PanelHost } from "../panel";
import { AdviceDisplay, small, stack } from "./advice";
import "./oracle.css";
import type { ChangeSetting, OracleRequest, OracleState } from "./messages";

const GOALS = [
  ["net", "the best net points in this hole"],
  ["win", "the best chance of winning this hole"],
  ["match", "the best chance of winning the match"],
] as const;

const HOW_TO_READ = [
  "The Oracle plays each move to the end of the hole many times, and shows the averages. To win " +
    "the hole, you must finish alone with the fewest points.",
  "The small table says where the best move’s lead comes from. A plus is in its favour. Click " +
    "any row of the chart to compare with that move instead.",
  "The dark line on each bar is a 95% margin. It covers the luck of the playouts, not the chance " +
    "that somebody plays unlike their bot. All moves meet the same deals, so the gap between " +
    "two is surer than either figure.",
];

export const mountOracle: MountPanel = (element, host: PanelHost<OracleRequest, OracleState>) => {
  const request = (type: "ask" | "sharpen") => host.send({ type, version: host.version() });
  const choose = (name: ChangeSetting["name"]) => (value: string) =>
    host.send({ type: "set", name, value });
  const goals = GOALS.map(([value, hint]) =>
    button("", () => choose("by")(value), { value, title: `Play for ${hint}` }),
  );
  const goal = html("div", { class: "gw-segments", role: "group", "aria-label": "Play for" });
  goal.append(...goals);
  const [opponents, you] = [new Select(choose("opponents")), new Select(choose("you"))];
  const whoPlays = stack(
    html("label", { class: "gw-row" }, "Opponents play like", opponents.element),
    html("label", { class: "gw-row" }, "You play on like", you.element),
    small("The tutor and the review assume the same."),
  );
  const playFor = html("span", { class: "gw-play-for", "aria-hidden": "true" }, "Play for");
  const alwaysOn = toggle("Always on", (on) => host.send({ type: "always", on }));
  alwaysOn.title = "Advise at every decision";

  const message = html("p");
  const waiting = new ProgressBar("The Oracle is getting ready");
  const ask = button("Ask for advice", () => request("ask"), { class: "gw-button gw-primary" });
  const blank = html("div", { class: "gw-blank" }, message, ask, waiting.element);

  const display = new AdviceDisplay(host, false);
  const progress = new ProgressBar("Playouts done");
  const playouts = small();
  const sharpen = button(
    "Sharpen",
    () => {
      if (sharpen.ariaDisabled !== "true") request("sharpen");
    },
    { title: "Add playouts, to shrink the margins" },
  );
  const effort = html("div", { class: "gw-row gw-oracle-effort" }, playouts, sharpen);
  const answer = stack(display.element, progress.element, effort, display.folds);
  const howToRead = fold("How to read this", stack(...HOW_TO_READ.map(small)));

  const root = html(
    "div",
    { class: "gw-stack gw-oracle", tabindex: -1 },
    html("div", { class: "gw-row gw-oracle-switches" }, playFor, goal, alwaysOn),
    blank,
    html("div", {}, answer, fold("Who plays the hole out", whoPlays), howToRead),
  );
  element.append(root);

  function showSetting(menus: OracleState["setting"]): void {
    opponents.show(menus.opponents.offered, menus.opponents.value);
    you.show(menus.you.offered, menus.you.value);
    for (const each of goals) {
      setText(each, new Map(menus.by.offered).get(each.value) ?? "");
      each.hidden = !each.textContent;
      each.ariaPressed = String(each.value === menus.by.value);
    }
  }

  let announced = "";
  function update(): void {
    const state = host.state();
    // The table and the panel travel apart, so either may be a move ahead for a moment.
    const current = state.version === host.version() ? state : null;
    const status = current?.status ?? "unavailable";
    const advice = current?.advice ?? null;
    root.dataset.status = status;
    setSwitch(alwaysOn, state.always_on ?? false);
    if (state.setting) showSetting(state.setting);

    const isLate = status === "learning";
    const busy = isLate || status === "thinking";
    setText(message, current?.message ?? "");
    reveal(ask, status === "idle" || status === "failed", root);
    waiting.element.hidden = !busy;
    waiting.show(status === "learning" ? (state.progress ?? 0) : "unknown");
    reveal(blank, !advice, root);
    reveal(answer, Boolean(advice), root);

    setText(playouts, advice?.playouts ?? "");
    progress.show(busy ? (state.progress ?? 0) : null);
    setAttributes(sharpen, { "aria-disabled": String(!state.can_sharpen) });
    display.show(advice);

    const said = status === "ready" ? display.spoken() : "";
    const words = isLate || status === "failed" ? state.message : said;
    if (words && words !== announced) host.announce(`Oracle: ${words}`);
    announced = words ?? "";
  }

  host.onChange(update);
  update();
  // Vega can travel while the first playouts run.
  void loadVega(host.model, host.signal);
};
