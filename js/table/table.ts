/** One view of the table: it lays out the parts, and passes state down and requests up. */
import type { AnyModel } from "@anywidget/types";
import { Board } from "../board";
import { mountCoach } from "../coach";
import { html, setAttributes } from "../dom";
import { mountOracle } from "../oracle";
import type { PanelHost, PanelName } from "../panel";
import { followTheme } from "../theme";
import { Announcer } from "./announcer";
import { Counter } from "./counter";
import { Cover } from "./cover";
import { showHelp } from "./help";
import { listenForKeys } from "./keys";
import { Link } from "./link";
import { copyPosition, Notice } from "./notices";
import { Prompt } from "./prompt";
import { Result } from "./result";
import { Scorecard } from "./scorecard";
import { showSettings } from "./settings";
import { Side, type SideName } from "./side";
import type { Request, Setup, TableState } from "./state";
import { Toolbar } from "./toolbar";

const SILENCE =
  "The kernel is not answering. If a cell is running, the table carries on when it ends; " +
  "if the kernel has stopped or restarted, run the table’s cell again.";

// What a notebook's own bars, and the table's rails and scorecard, take from the window.
const SURROUNDINGS = 305;

/** In a frame that grows to fit its content, as in VS Code, only the screen's height is a guide. */
const windowHeight = () => (window.self === window.top ? innerHeight : screen.availHeight - 120);

export class Table {
  readonly element = html("div", {
    class: "gw-table",
    tabindex: -1,
    role: "group",
    "aria-label": "Golf table",
  });
  private state: TableState | null = null;
  /** Help and settings are this view's own business; the other panels are shared by all views. */
  private ownPanel: SideName | null = null;
  private readonly listeners: (() => void)[] = [];

  private readonly request = (request: Request, onAnswer?: (refusal: string | null) => void) =>
    this.link.send({ ...request, to: "table", version: this.state?.version }, onAnswer);

  private readonly link: Link;
  private readonly board = new Board({
    onMove: (move) => this.request({ do: "play", move }),
    height: () => windowHeight() - SURROUNDINGS,
  });
  private readonly toolbar = new Toolbar({
    undo: () => this.request({ do: "undo" }),
    remember: (on) => this.request({ do: "remember", on }),
    copy: () => void copyPosition(this.state?.line ?? "", this.notices.copied),
    toggleCounter: () => {
      this.counter.toggle();
      this.update();
    },
    open: (name) => this.openPanel(name),
  });
  private readonly notices = {
    silence: new Notice("alert"),
    trouble: new Notice("alert"),
    failure: new Notice("alert"),
    news: new Notice("status", () => this.request({ do: "dismiss" })),
    copied: new Notice("status", () => this.keepingFocus(() => this.forgetCopy())),
  };
  private readonly side = new Side(
    (name, body, fresh) => this.fillPanel(name, body, fresh),
    () => this.closePanel(),
  );
  private readonly prompt = new Prompt(this.request);
  private readonly cover = new Cover(this.request);
  private readonly result = new Result();
  private readonly counter = new Counter();
  private readonly scorecard = new Scorecard();
  private readonly announcer = new Announcer();

  constructor(
    private readonly model: AnyModel,
    private readonly signal: AbortSignal,
  ) {
    this.link = new Link(model, signal, (silent) => {
      this.notices.silence.show(silent ? SILENCE : null);
      setAttributes(this.element, { "data-silent": silent });
    });
    this.board.centre.append(this.result.element);
    const felt = html("div", { class: "gw-felt" }, this.board.element, this.cover.element);
    const notices = Object.values(this.notices).map((notice) => notice.element);
    const play = html(
      "div",
      { class: "gw-play" },
      felt,
      this.prompt.element,
      ...notices,
      this.counter.element,
    );
    const body = html("div", { class: "gw-body" }, play, this.side.element, this.scorecard.element);
    this.element.append(this.toolbar.element, body, this.announcer.element);
  }

  /** Start drawing, once the element has been given its place. */
  start(): void {
    followTheme(this.element, this.signal, () => this.notify());
    listenForKeys(this.element, this.board, () => this.escape());
    addEventListener("resize", () => this.board.refit(), { signal: this.signal });
    this.follow("_table", () => this.update());
    this.follow("_setup", () => {
      this.side.refill();
      this.link.greet();
    });
    this.update();
    this.link.greet();
  }

  private follow(trait: string, listener: () => void): void {
    this.model.on(`change:${trait}`, listener);
    this.signal.addEventListener("abort", () => this.model.off(`change:${trait}`, listener));
  }

  private update(): void {
    const state = this.model.get("_table") as TableState | Record<string, never>;
    if (!("version" in state)) return;
    const before = this.state;
    this.state = state as TableState;
    this.keepingFocus(() => this.draw(state as TableState, before));
    this.link.expectChange(state.waiting);
    this.announcer.follow(this.state, before);
    this.notify();
  }

  private draw(state: TableState, before: TableState | null): void {
    if (state.panel !== null && state.panel !== before?.panel) this.ownPanel = null;
    this.side.show(this.ownPanel ?? state.panel);
    setAttributes(this.element, { "data-panel": this.side.open, "data-version": state.version });
    this.toolbar.show(state, this.side.open, this.counter.isOpen);

    const sameSeats = before?.board.seats[0]?.seat === state.board.seats[0]?.seat;
    const moved = state.version !== before?.version;
    this.board.show(state.board, sameSeats ? (moved ? state.motions : []) : undefined);
    this.board.element.inert = state.covered;
    if (moved) this.board.highlight(null);
    if (state.line !== before?.line) this.forgetCopy();

    for (const part of [this.prompt, this.cover, this.result, this.counter]) part.show(state);
    this.scorecard.show(state.scorecard);
    this.notices.trouble.show(state.trouble);
    this.notices.news.show(state.news);
    this.notices.failure.show(state.failure?.message ?? null, state.failure?.position);
  }

  /** A button that vanishes would hand the keyboard back to the notebook and its shortcuts. */
  private keepingFocus(change: () => void): void {
    const focused = () => this.element.querySelector<HTMLElement>(":focus");
    const had = focused();
    change();
    if (
      had &&
      !(
        had.isConnected &&
        had.checkVisibility({ visibilityProperty: true }) &&
        !had.closest("[inert]")
      )
    ) {
      this.element.focus({ preventScroll: true });
    }
  }

  private forgetCopy(): void {
    this.notices.copied.show(null);
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }

  private openPanel(name: SideName): void {
    const isOwn = name === "help" || name === "settings";
    if (isOwn && this.side.open === name) {
      this.closePanel();
      return;
    }
    this.ownPanel = isOwn ? name : null;
    this.update();
    if (isOwn) this.side.reveal(true);
    else this.request({ do: "panel", name }, () => this.side.reveal(false));
  }

  private closePanel(): void {
    const name = this.side.open;
    if (name === null) return;
    if (this.side.element.matches(":focus-within"))
      this.toolbar.opener(name).focus({ preventScroll: true });
    if (this.ownPanel === null) this.request({ do: "panel", name: null });
    this.ownPanel = null;
    this.update();
  }

  private escape(): void {
    if (this.board.isFanned) this.board.toggleFan(false);
    else this.closePanel();
  }

  private fillPanel(name: SideName, body: HTMLElement, fresh: boolean): void {
    const { help, form } = this.model.get("_setup") as Setup;
    if (name === "help") showHelp(body, help);
    else if (name === "settings") {
      this.keepingFocus(() =>
        showSettings(body, form, (values, seats, onRefusal) =>
          this.request({ do: "new_game", values, seats }, (refusal) => {
            if (refusal !== null) onRefusal(refusal);
            else if (this.ownPanel === "settings") this.closePanel();
          }),
        ),
      );
    } else if (fresh) (name === "oracle" ? mountOracle : mountCoach)(body, this.hostFor(name));
  }

  private hostFor(name: PanelName): PanelHost {
    return {
      model: this.model,
      signal: this.signal,
      send: (message) => this.link.send({ ...message, to: name }),
      highlight: (option) => this.board.highlight(option),
      announce: (text) => this.announcer.say(text),
      version: () => this.state?.version ?? -1,
      isDark: () => this.element.dataset.theme === "dark",
      onChange: (listener) => this.listeners.push(listener),
    };
  }
}
