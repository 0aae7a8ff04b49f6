/** One view of the table: it lays out the parts, and passes state down and requests up. */
import type { AnyModel } from "@anywidget/types";
import { Board } from "../board";
import { html, setAttributes, setChildren } from "../dom";
import { followTheme } from "../theme";
import { Announcer } from "./announcer";
import { Counter } from "./counter";
import { Cover } from "./cover";
import { listenForKeys } from "./keys";
import { Link } from "./link";
import { copyPosition, Notice } from "./notices";
import { Panels } from "./panels";
import { Prompt } from "./prompt";
import { Result } from "./result";
import { Scorecard } from "./scorecard";
import type { Send, TableState } from "./state";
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

  private readonly request: Send = (request, onAnswer) =>
    this.link.send({ ...request, to: "table", version: this.state?.version }, onAnswer);

  private readonly link: Link;
  private readonly panels: Panels;
  private readonly game: HTMLElement;
  private readonly stage = html("div", { class: "gw-stage" });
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
      this.layOut();
    },
    open: (name) => this.panels.open(name),
  });
  private readonly notices = {
    silence: new Notice("alert"),
    trouble: new Notice("alert"),
    failure: new Notice("alert"),
    news: new Notice("status", () => this.request({ do: "dismiss" })),
    copied: new Notice("status", () => this.keepingFocus(() => this.forgetCopy())),
  };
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
    this.panels = new Panels({
      model,
      signal,
      link: this.link,
      request: this.request,
      redraw: () => this.keepingFocus(() => this.layOut()),
      opener: (name) => this.toolbar.opener(name),
      highlight: (option) => this.board.highlight(option),
      announce: (text) => this.announcer.say(text),
      version: () => this.state?.version ?? -1,
      isDark: () => this.element.dataset.theme === "dark",
    });
    this.board.centre.append(this.result.element);
    const felt = html("div", { class: "gw-felt" }, this.board.element, this.cover.element);
    this.game = html("div", { class: "gw-game" }, felt, this.prompt.element, this.counter.element);
    const notices = Object.values(this.notices).map((notice) => notice.element);
    const play = html(
      "div",
      { class: "gw-play" },
      html("div", { class: "gw-layers" }, this.game, this.stage),
      ...notices,
    );
    const body = html(
      "div",
      { class: "gw-body" },
      play,
      this.panels.element,
      this.scorecard.element,
    );
    this.element.append(this.toolbar.element, body, this.announcer.element);
  }

  /** Start drawing, once the element has been given its place. */
  start(): void {
    followTheme(this.element, this.signal, () => this.panels.notify());
    listenForKeys(
      this.element,
      () => this.boardInFront,
      () => this.escape(),
    );
    addEventListener("resize", () => this.board.refit(), { signal: this.signal });
    this.follow("_table", () => this.update());
    this.follow("_setup", () => {
      this.keepingFocus(() => this.panels.setupChanged());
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
    this.panels.notify();
  }

  private draw(state: TableState, before: TableState | null): void {
    this.layOut();
    setAttributes(this.element, { "data-version": state.version });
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

  /** Show what is open: the panel, anything that it lays over the game, and the tools' buttons. */
  private layOut(): void {
    if (!this.state) return;
    this.panels.show(this.state.panel);
    this.toolbar.show(this.state, this.panels.current, this.counter.isOpen);
    const exhibit = this.panels.exhibit?.element ?? null;
    if (exhibit !== this.stage.firstElementChild) setChildren(this.stage, exhibit);
    this.game.inert = exhibit !== null;
  }

  /** A button that vanishes would hand the keyboard back to the notebook and its shortcuts. */
  private keepingFocus(change: () => void): void {
    const had = this.element.querySelector<HTMLElement>(":focus");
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

  /** The board that the keys and the eye are on. */
  private get boardInFront(): Board {
    return this.panels.exhibit?.board ?? this.board;
  }

  private escape(): void {
    if (this.boardInFront.isFanned) this.boardInFront.toggleFan(false);
    else this.panels.close();
  }
}
