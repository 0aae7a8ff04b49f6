/** The two panels that only explain: How to play, and how a hole's scores add up. */
import { KEY_LIST } from "../board/keys";
import { nameTag, signed } from "../board/text";
import type { SeatView } from "../board/view";
import { cardPicture } from "../cards";
import { type Child, html, setChildren } from "../dom";
import type { MountPanel, PanelHost } from "../panel";
import { icon } from "./icons";
import type { TableSetup, TableState } from "./messages";

/** Call `draw` with the rules' help and form, now and whenever a new game changes them. */
export function withSetup(host: PanelHost, draw: (setup: TableSetup) => void): void {
  let drawn = "";
  const update = () => {
    const setup = host.model.get("_setup") as TableSetup;
    if (drawn !== (drawn = JSON.stringify(setup))) draw(setup);
  };
  host.onChange(update);
  update();
}

const legend = () =>
  html(
    "p",
    {},
    "A ring marks the lowest score. Beside a hole’s number, ",
    html("span", { class: "gw-mark" }, icon("undo")),
    " means that a move was taken back, and ",
    html("span", { class: "gw-mark" }, icon("advice")),
    " that there was advice. Beside a score, a sign such as ×2 shows what ending the hole did to it.",
  );

function showHelp(element: HTMLElement, { help }: TableSetup): void {
  const sections = help.flatMap(({ heading, text }) => [
    html("h3", {}, heading),
    html("p", {}, text),
  ]);
  const keys = KEY_LIST.flatMap(([names, meaning]) => [
    html("dt", {}, ...names.map((name) => (name === "…" ? name : html("kbd", {}, name)))),
    html("dd", {}, meaning),
  ]);
  setChildren(
    element,
    html(
      "div",
      { class: "gw-help" },
      ...sections,
      html("h3", {}, "The scorecard"),
      legend(),
      html("h3", {}, "Keys"),
      html("dl", {}, ...keys),
    ),
  );
}

export const mountHelp: MountPanel = (element, host) =>
  withSetup(host, (setup) => showHelp(element, setup));

function scoreTable({ name, won, points, parts, slots }: SeatView): HTMLElement {
  const line = (value: number, ...label: Child[]) =>
    html("tr", {}, html("th", { scope: "row" }, ...label), html("td", {}, signed(value)));
  const lines = parts.map((part) => {
    const cards = part.slots.flatMap((at) => slots[at]?.card ?? []);
    return line(part.points ?? 0, ...cards.map(cardPicture), html("span", {}, part.label));
  });
  return html(
    "table",
    { "data-won": won, "aria-label": `Score of ${name}` },
    html("thead", {}, line(points ?? 0, nameTag(name))),
    html("tbody", {}, ...lines),
  );
}

export const mountScores: MountPanel = (element, host) => {
  const update = () => {
    const { seats } = (host.model.get("_table") as TableState).board;
    const lowestFirst = [...seats].sort((a, b) => (a.points ?? 0) - (b.points ?? 0));
    setChildren(element, html("div", { class: "gw-score-tables" }, ...lowestFirst.map(scoreTable)));
  };
  host.onChange(update);
  update();
};
