import { onResize, setAttributes } from "./dom";
import "./theme.css";

/** Whether the nearest painted ancestor is dark. Looking at paint works in every notebook host. */
function sitsOnDark(element: Element): boolean {
  const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  for (let node = parentOf(element); node && probe; node = parentOf(node)) {
    probe.clearRect(0, 0, 1, 1);
    probe.fillStyle = getComputedStyle(node).backgroundColor;
    probe.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = probe.getImageData(0, 0, 1, 1).data;
    if (alpha > 200) return 0.3 * red + 0.6 * green + 0.1 * blue < 128;
  }
  return false;
}

function parentOf(node: Element): Element | null {
  return node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement;
}

/** Give `root` the colours of theme.css, light or dark like the page, until `signal` aborts. */
export function followTheme(root: HTMLElement, signal: AbortSignal): void {
  const update = () => setAttributes(root, { "data-theme": sitsOnDark(root) ? "dark" : "light" });
  root.classList.add("gw-theme");
  update();

  // Hosts mark a new theme on <html> or <body>, sometimes before its style sheet has loaded.
  const marks = new MutationObserver(update);
  marks.observe(document.documentElement, { attributes: true });
  marks.observe(document.body, { attributes: true, childList: true });
  document.addEventListener("load", update, { capture: true, signal });
  // A widget is often drawn before it is attached, and gets its size when it is.
  onResize(root, update, signal);
  signal.addEventListener("abort", () => marks.disconnect());
}
