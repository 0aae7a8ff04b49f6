/** The list of panels, and the frame beside the cards that shows one of them at a time. */
import { mountOracle } from "../oracle";
import { mountCoach } from "../coach";
import { control, html, setAttributes, setText } from "../dom";
import { watch } from "../link";
import type { MountPanel, PanelHost, ShownPosition } from "../panel";
import { mountPast } from "../past";
import { mountHelp, mountScores } from "./help";
import { icon, type IconName } from "./icons";
import type { Table } from "./index";
import { mountNewGame } from "./new-game";

export interface PanelEntry {
  title: string;
  key: string;
  /** With an icon, the panel gets a button in the toolbar. */
  icon?: IconName;
  /** A panel with no Python half opens in one view only, and sends its requests to the table. */
  pageOnly?: boolean;
  mount: MountPanel;
}

const entries = {
  oracle: { title: "Oracle", key: "o", mount: mountOracle },
  coach: { title: "Review", key: "r", icon: "review", mount: mountCoach },
  past: { title: "Past games", key: "h", icon: "history", mount: mountPast },
  help: { title: "How to play", key: "?", icon: "help", pageOnly: true, mount: mountHelp },
  new_game: { title: "New game", key: "s", icon: "sliders", pageOnly: true, mount: mountNewGame },
  scores: { title: "How the scores add up", key: "e", pageOnly: true, mount: mountScores },
} satisfies Record<string, PanelEntry>;

export type PanelName = keyof typeof entries;
export const PANELS: Record<PanelName, PanelEntry> = entries;

/** A panel that has been opened, and what it has asked the table to show while it is open. */
interface Mounted {
  body: HTMLElement;
  listeners: (() => void)[];
  highlight: string | null;
  position: ShownPosition | null;
}

export class PanelFrame {
  private readonly title = html("h2");
  private readonly scroller = html("div", { class: "gw-panel-body", tabindex: 0 });
  private readonly closeButton = control([icon("close")], () => this.close(), {
    class: "gw-close",
    "aria-label": "Close the panel",
  });
  readonly element = html(
    "div",
    { class: "gw-panel", role: "group", hidden: true },
    html("div", { class: "gw-panel-head" }, this.title, this.closeButton),
    this.scroller,
  );
  /** The name of the panel that is showing. */
  current: PanelName | null = null;
  private readonly mounted = new Map<PanelName | null, Mounted>();
  /** A page-only panel lies over the one that Python has open in every view of the table. */
  private openHere: PanelName | null = null;
  private openInPython: PanelName | null = null;

  constructor(private readonly table: Table) {
    // A section that is unfolded would otherwise open out of sight.
    this.scroller.addEventListener("click", ({ target }) => {
      const section = (target as Element).closest("summary")?.parentElement;
      requestAnimationFrame(() => section?.scrollIntoView({ block: "nearest" }));
    });
  }

  get position(): ShownPosition | null {
    return this.mounted.get(this.current)?.position ?? null;
  }

  get highlight(): string | null {
    return this.mounted.get(this.current)?.highlight ?? null;
  }

  forgetHighlights(): void {
    for (const panel of this.mounted.values()) panel.highlight = null;
  }

  /** Tell every panel that the table has changed. */
  notify(): void {
    for (const { listeners } of this.mounted.values()) for (const each of listeners) each();
  }

  /** Press a panel's button. */
  open(name: PanelName): void {
    if (name === this.openHere) {
      this.close();
      return;
    }
    this.openHere = PANELS[name].pageOnly ? name : null;
    this.table.redraw();
    if (this.openHere) {
      this.scroller.focus({ preventScroll: true });
      this.reveal();
    } else this.table.request({ type: "panel", name }, () => this.reveal());
  }

  close(): void {
    if (this.current === null) return;
    if (this.element.matches(":focus-within")) {
      const opener = `[aria-keyshortcuts="${PANELS[this.current].key}"]`;
      this.table.element.querySelector<HTMLElement>(opener)?.focus({ preventScroll: true });
    }
    if (this.openHere === null) this.table.request({ type: "panel", name: null });
    this.openHere = null;
    this.table.redraw();
  }

  show(openInPython: PanelName | null, hasScores: boolean): void {
    const isNew = openInPython !== null && openInPython !== this.openInPython;
    if (isNew || (this.openHere === "scores" && !hasScores)) this.openHere = null;
    this.openInPython = openInPython;
    const name = this.openHere ?? openInPython;
    if (name === this.current) return;
    this.current = name;
    this.element.hidden = name === null;
    for (const [each, { body }] of this.mounted) body.hidden = each !== name;
    if (name === null) return;
    setText(this.title, PANELS[name].title);
    setAttributes(this.element, { "aria-label": `${PANELS[name].title} panel`, "data-name": name });
    this.scroller.scrollTop = 0;
    if (!this.mounted.has(name)) this.mount(name);
  }

  private reveal(): void {
    const isBesideCards = getComputedStyle(this.element).contain === "size";
    // The scores are read from the top, even where the cards are taller than the screen.
    if (isBesideCards && this.current !== "scores") this.table.notebook.reveal();
    else this.title.scrollIntoView({ block: "nearest" });
  }

  private mount(name: PanelName): void {
    const { table } = this;
    const { model, signal } = table;
    const body = this.scroller.appendChild(html("div"));
    const panel: Mounted = { body, listeners: [], highlight: null, position: null };
    this.mounted.set(name, panel);
    const host: PanelHost = {
      model,
      signal,
      state: () => (model.get(`_${name}`) ?? {}) as object,
      send: (request, onAnswer) =>
        table.send(PANELS[name].pageOnly ? "table" : name, request, onAnswer),
      onChange: (listener) => {
        panel.listeners.push(listener);
        watch(model, `_${name}`, signal, listener);
      },
      highlight: (option) => {
        panel.highlight = option;
        table.showHighlight();
      },
      showPosition: (position: ShownPosition | null) => {
        panel.position = position;
        table.redraw();
      },
      announce: (text) => table.announcer.say(text),
      close: () => {
        if (this.current === name) this.close();
        table.notebook.takeKeyboard();
      },
      version: () => table.state.version,
    };
    PANELS[name].mount(body, host);
  }
}
