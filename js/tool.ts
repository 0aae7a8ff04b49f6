/** The frame of the smaller widgets: answer boxes, samplers, puzzles and the editor. */
import type { AnyModel, AnyWidget } from "@anywidget/types";
import { html, setText } from "./dom";
import { renderWith } from "./late";
import { Link } from "./link";
import { keepWork } from "./saved_work";
import { followTheme } from "./theme";
import "./chart/parts.css";
import "./tool.css";

const SILENCE =
  "No answer from the kernel yet. It may be running a cell; if it was restarted, run this cell again.";

/** Put `root` in a cell's output, in the page's light or dark, until `signal` aborts. */
export function mountTool(root: HTMLElement, cell: HTMLElement, signal: AbortSignal): void {
  root.classList.add("gw-tool");
  // Without this, "d d" on a focused button would delete the cell.
  root.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const isForNotebook = key === "Tab" || (key === "Enter" && shiftKey) || ctrlKey || metaKey;
    if (!isForNotebook) event.stopPropagation();
  });
  cell.append(root);
  followTheme(root, signal);
}

/** A widget whose work is saved. `build` makes each view of the state that is in `trait`. */
export const tool = (
  trait: string,
  build: (model: AnyModel, signal: AbortSignal) => HTMLElement,
): AnyWidget => ({
  initialize: keepWork,
  render: renderWith(trait, (model, signal, el) => mountTool(build(model, signal), el, signal)),
});

/** A line for whatever has gone wrong, which also speaks up when the kernel stays silent. */
export class Notice<Request extends object> {
  readonly element = html("p", { class: "gw-notice", role: "alert" });
  readonly link: Link<Request>;
  private text = "";

  constructor(model: ConstructorParameters<typeof Link>[0], signal: AbortSignal) {
    this.link = new Link(model, signal, (silent) =>
      setText(this.element, silent ? SILENCE : this.text),
    );
  }

  show(text: string): void {
    setText(this.element, (this.text = text));
  }
}
