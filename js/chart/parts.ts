/** Small controls that the panels put around their charts. */
import { type Child, html, setAttributes, setChildren } from "../dom";
import "./parts.css";

/** Keep each figure on one line with its margin. */
export const unbroken = (text: string) => text.replaceAll(" ± ", "\u00a0±\u00a0");

/** A section that is folded away until asked for. */
export function fold(title: string, ...children: Child[]): HTMLDetailsElement {
  return html("details", { class: "gw-fold" }, html("summary", {}, title), ...children);
}

/** A drop-down list, which is only rebuilt when its entries change, so that it can stay open. */
export class Select {
  readonly element = html("select", { class: "gw-select" });
  private entries = "";

  constructor(onChoose: (value: string) => void) {
    this.element.addEventListener("change", () => onChoose(this.element.value));
  }

  show(offered: [value: string, label: string][], chosen: string): void {
    const entries = JSON.stringify(offered);
    if (entries !== this.entries) {
      this.entries = entries;
      setChildren(this.element, ...offered.map(([value, text]) => html("option", { value }, text)));
    }
    this.element.value = chosen;
  }
}

export class ProgressBar {
  private readonly bar = html("div");
  readonly element: HTMLElement;

  constructor(label: string) {
    const attributes = { class: "gw-progress", role: "progressbar", "aria-label": label };
    this.element = html("div", attributes, this.bar);
  }

  /** `done` runs from 0 to 1; "unknown" shows work of no known length; null shows nothing. */
  show(done: number | "unknown" | null): void {
    const percent = typeof done === "number" ? Math.round(100 * done) : null;
    setAttributes(this.element, { "aria-valuenow": percent, "data-idle": done === null });
    this.bar.style.width = done === "unknown" ? "" : `${percent ?? 0}%`;
  }
}

/** A table that tells a screen reader what a chart shows. Each row's first cell heads it. */
export function spokenTable(caption: string, headings: string[], rows: string[][]): HTMLElement {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const body = rows.map(([first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((t) => html("td", {}, t))),
  );
  return html(
    "table",
    {},
    html("caption", {}, caption),
    html("thead", {}, head),
    html("tbody", {}, ...body),
  );
}

/** Call `step` with −1 or 1 when an arrow key is pressed in `element`. */
export function onArrows(element: HTMLElement, step: (by: number) => void): void {
  const steps: Record<string, number> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
  element.addEventListener("keydown", (event) => {
    const by = steps[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    step(by);
  });
}

/** Hide or show `element`; if it held the keyboard's focus, hand that to `nextFocus`. */
export function reveal(element: HTMLElement, shown: boolean, nextFocus: HTMLElement): void {
  if (!shown && element.matches(":focus-within")) nextFocus.focus({ preventScroll: true });
  element.hidden = !shown;
}

/** Fill a `dl.gw-tiles` with labelled figures. */
export function showTiles(list: HTMLElement, tiles: { label: string; text: string }[]): void {
  list.hidden = tiles.length === 0;
  list.replaceChildren(
    ...tiles.map(({ label, text }) => html("div", {}, html("dt", {}, label), html("dd", {}, text))),
  );
}
