/** The entry point of static/chart.js, the page's half of golfwidget/display/widget.py. */
import type { AnyWidget } from "@anywidget/types";
import { html } from "../dom";
import { keepPicture } from "../picture";
import { Chart, type Spec } from "./chart";
import "./widget.css";

/** `_around` is HTML from `sheet_html` in golfwidget/display/sheet.py. */
const widget: AnyWidget<{ _spec: string; _around: [above: string, below: string] }> = {
  initialize: keepPicture,
  render({ model, el }) {
    const lifetime = new AbortController();
    const chart = new Chart(model, lifetime.signal);
    const [above, below] = model.get("_around");
    el.append(html("div", { class: "gw-output" }, chart.element));
    /* eslint-disable no-restricted-properties -- `sheet_html` has escaped the users' text. */
    chart.element.insertAdjacentHTML("beforebegin", above);
    chart.element.insertAdjacentHTML("afterend", below);
    /* eslint-enable no-restricted-properties */
    void chart.draw(JSON.parse(model.get("_spec")) as Spec);
    return () => lifetime.abort();
  },
};

export default widget;
