/** How to play the rules in force, and the keys. */
import { html, setChildren } from "../dom";
import { KEY_LIST } from "./keys";
import type { Setup } from "./state";

export function showHelp(element: HTMLElement, help: Setup["help"]): void {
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
    html("div", { class: "gw-help" }, ...sections, html("h3", {}, "Keys"), html("dl", {}, ...keys)),
  );
}
