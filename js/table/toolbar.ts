/** The bar along the top: which hole this is, and the table's tools. */
import { control, html, setAttributes, setSwitch, setText, toggle } from "../dom";
import { icon, type IconName } from "./icons";
import type { Table } from "./index";
import { type PanelName, PANELS } from "./panels";

/** The keys of the tools, in the order in which they give up their words for the bar to fit. */
const RAREST_FIRST = "pcu?hrs";

function tool(name: IconName, label: string, key: string, onPress: () => void): HTMLButtonElement {
  return control([icon(name), html("span", {}, label)], onPress, {
    class: "gw-toolbar-button",
    title: `${label} (${key.toUpperCase()})`,
    "aria-keyshortcuts": key,
  });
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly hole = html("b");
  private readonly details = html("span", { class: "gw-details" });
  private readonly remember = toggle("Remember for me", (on) =>
    this.table.request({ type: "remember", on }),
  );
  private readonly undo = tool("undo", "Undo", "u", () => this.table.subject.undo?.());
  private readonly copy = tool("copy", "Copy position", "p", () =>
    this.table.notices.copyPosition(),
  );
  private readonly counter = tool("counter", "Card counter", "c", () => {
    this.table.counter.toggle();
    this.table.redraw();
  });
  private readonly oracle = control(["🔮 Oracle"], () => this.table.panels.open("oracle"), {
    class: "gw-toolbar-button gw-oracle-button",
    title: "Ask the Oracle (O)",
    "aria-keyshortcuts": "o",
  });
  private readonly openers = new Map<PanelName, HTMLButtonElement>();

  constructor(private readonly table: Table) {
    setAttributes(this.remember, { "aria-keyshortcuts": "m" });
    const tools = html("div", { class: "gw-tools" }, this.undo, this.counter, this.copy);
    for (const name of Object.keys(PANELS) as PanelName[]) {
      const { icon, title, key, pageOnly } = PANELS[name];
      if (!icon) continue;
      const opener = tool(icon, title, key, () => table.panels.open(name));
      this.openers.set(name, tools.insertBefore(opener, pageOnly ? null : this.counter));
    }
    this.openers.set("oracle", this.oracle);
    const title = html("div", { class: "gw-title" }, icon("flag"), this.hole, this.details);
    this.element = html("div", { class: "gw-toolbar" }, title, this.remember, tools, this.oracle);
  }

  show(): void {
    const { state, subject, counter, panels } = this.table;
    setText(this.hole, state.title);
    setText(this.details, state.details);
    this.remember.hidden = state.remember === null;
    setSwitch(this.remember, state.remember === true);
    // The switch is one person's, and there is no code while nobody is at the screen.
    setAttributes(this.remember, { "aria-disabled": String(state.code === null) });
    setAttributes(this.undo, { "aria-disabled": String(subject.undo === null) });
    setAttributes(this.copy, { "aria-disabled": String(subject.code === null) });
    setAttributes(this.counter, { "aria-expanded": String(counter.isOpen) });
    for (const [name, opener] of this.openers) {
      setAttributes(opener, { "aria-expanded": String(name === panels.current) });
    }
  }

  /** This measures, because the bar's length depends on the rules and on the reader's fonts. */
  refit(): void {
    if (this.element.clientWidth === 0) return;
    const right = (element: Element) => element.getBoundingClientRect().right;
    const overflows = () => right(this.oracle) > right(this.element) - 6;
    const labels = Array.from(RAREST_FIRST, (key) =>
      this.element.querySelector(`[aria-keyshortcuts="${key}"] > span`),
    );
    setAttributes(this.element, { "data-two-rows": false });
    for (const label of labels) label?.classList.remove("gw-spoken");
    for (const label of labels) label?.classList.toggle("gw-spoken", overflows());
    setAttributes(this.element, { "data-two-rows": overflows() });
  }
}
