/** The entry point of static/chart.js, the page's half of golfwidget/display/widget.py. */
import type { AnyWidget } from "@anywidget/types";
import { html } from "../dom";
import { keepPicture } from "../picture";
import { Chart, type Spec } from "./chart";
import "./widget.css";

/** `Words` or `Columns` of golfwidget/display/sheet.py. */
type Part = { text: string; look: string } | { headings: string[]; rows: string[][] };

function element(part: Part): HTMLElement {
  if ("text" in part) return html("p", { "data-look": part.look }, part.text);
  const line = (tag: "th" | "td", cells: string[]) =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = part.rows.map((row) => line("td", row));
  return html("table", { hidden: rows.length === 0 }, line("th", part.headings), ...rows);
}

const widget: AnyWidget<{ _spec: string; _around: [above: Part[], below: Part[]] }> = {
  initialize: keepPicture,
  render({ model, el }) {
    const lifetime = new AbortController();
    const chart = new Chart(model, lifetime.signal);
    const [above, below] = model.get("_around");
    const parts = [...above.map(element), chart.element, ...below.map(element)];
    el.append(html("div", { class: "gw-output" }, ...parts));
    void chart.draw(JSON.parse(model.get("_spec")) as Spec);
    return () => lifetime.abort();
  },
};

export default widget;
