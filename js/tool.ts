/** The frame that the sampler and the position editor share. */
import type { Channel } from "./chart/load";
import { html, setText } from "./dom";
import { followTheme } from "./theme";
import "./chart/parts.css";
import "./tool.css";

const PATIENCE_MS = 6000;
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

/** A line for whatever has gone wrong, which also speaks up when the kernel stays silent. */
export class Notice {
  readonly element = html("p", { class: "gw-notice", role: "alert" });
  private timer: number | undefined;

  /** Send a message whose answer will lead to `show`. */
  ask(channel: Channel, message: Record<string, unknown>): void {
    this.timer ??= window.setTimeout(() => setText(this.element, SILENCE), PATIENCE_MS);
    try {
      channel.send(message);
    } catch {
      // JupyterLab throws once the kernel that made the widget has gone.
      setText(this.element, SILENCE);
    }
  }

  show(text: string): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    setText(this.element, text);
  }
}
