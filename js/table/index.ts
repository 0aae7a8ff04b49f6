/** The page's half of `gw.Golf`: it lays out the parts, draws the state and sends requests. */
import type { AnyModel, RenderProps } from "@anywidget/types";
import { type Action, Board, Keys, TurnLine } from "../board";
import { html, isVisible, setAttributes, setChildren } from "../dom";
import { Link, type OnAnswer, watch } from "../link";
import { keepPicture } from "../picture";
import { followTheme } from "../theme";
import { Hints } from "./hints";
import type { ActionButton, TableRequest, TableState } from "./messages";
import { Notebook } from "./notebook";
import { Announcer, Notices } from "./notices";
import { MatchResult, PassScreen } from "./overlays";
import { PanelFrame, type PanelName } from "./panels";
import { CardCounter, Scorecard } from "./scorecard";
import { Toolbar } from "./toolbar";
import "./table.css";
import "./overlays.css";
import "./scorecard.css";
import "./panels.css";

/** One view of the table. A widget that is displayed twice has two. */
export class Table {
  readonly element = html("div", {
    class: "gw-table",
    tabindex: -1,
    role: "group",
    "aria-label": "Golf table",
  });
  state: TableState;
  readonly notebook: Notebook;
  readonly announcer = new Announcer();
  readonly panels = new PanelFrame(this);
  readonly counter = new CardCounter();
  readonly notices = new Notices(this);
  readonly board = new Board({
    onMove: (move) => this.request({ type: "play", move }),
    height: () => this.roomForBoard(),
    onFit: () => this.showHint(),
  });
  private readonly link: Link<object>;
  private unanswered = 0;
  private readonly keys = new Keys(
    this.element,
    () => this.boardInFront,
    () => (this.boardInFront.isFanned ? this.boardInFront.toggleFan(false) : this.panels.close()),
  );
  private readonly hints = new Hints(
    this.element,
    () => this.panels.open("oracle"),
    () => this.redraw(),
  );
  private readonly toolbar = new Toolbar(this);
  private readonly turnLine = new TurnLine();
  private readonly passScreen = new PassScreen();
  private readonly result = new MatchResult();
  private readonly scorecard = new Scorecard();
  private readonly game = html(
    "div",
    { class: "gw-game" },
    html("div", { class: "gw-felt" }, this.board.element, this.passScreen.element),
    this.turnLine.element,
  );
  private readonly shownPosition = html("div", { class: "gw-shown-position" });

  constructor(
    readonly model: AnyModel,
    readonly signal: AbortSignal,
    output: HTMLElement,
  ) {
    this.state = model.get("_table") as TableState;
    this.link = new Link(model, signal, (silent) => {
      this.notices.showSilence(silent);
      setAttributes(this.element, { "data-silent": silent });
      if (silent) this.keys.forget();
    });
    const bars = [this.turnLine.element, this.toolbar.element];
    this.notebook = new Notebook(this.element, bars, signal);
    this.board.centre.append(this.result.element);
    const layers = html("div", { class: "gw-layers" }, this.game, this.shownPosition);
    const play = html("div", { class: "gw-play" }, layers, this.counter.element);
    play.append(this.notices.element);
    const body = html("div", { class: "gw-body" }, this.toolbar.element, play);
    body.append(this.panels.element, this.scorecard.element);
    this.element.append(body, this.hints.element, this.announcer.element);
    output.append(this.element);

    followTheme(this.element, signal, () => this.panels.notify());
    addEventListener("resize", () => this.refit(), { signal });
    // Refitting changes the height, which must not happen while sizes are being reported.
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.refit()));
    sizes.observe(this.element);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      this.element.remove();
    });
    // Nobody waits for the answer to this, since later cells may hold it up.
    const sayShown = () => this.link.tell({ to: "table", type: "shown" });
    watch(model, "_table", signal, () => this.update(this.state));
    watch(model, "_setup", signal, () => {
      this.keepingFocus(() => this.panels.notify());
      sayShown();
    });
    this.update(null);
    sayShown();
    this.notebook.arrive();
  }

  /** What Undo, Copy position and the card counter act on: a panel's position, or the game. */
  get subject() {
    if (this.panels.position) {
      const { line = null, unseen = [], undo = null } = this.panels.position;
      return { code: line, unseen, undo, forgets: false, codeForgets: false };
    }
    const { code, unseen, can_undo, remember, code_forgets } = this.state;
    const undo = can_undo ? () => this.request({ type: "command", name: "undo" }) : null;
    return { code, unseen, undo, forgets: remember === false, codeForgets: code_forgets };
  }

  request(request: TableRequest, onAnswer?: OnAnswer): void {
    this.send("table", request, onAnswer);
  }

  send(to: string, request: object, onAnswer?: OnAnswer): void {
    const releaseKeys = this.keys.awaitAnswer();
    setAttributes(this.element, { "data-pending": ++this.unanswered > 0 });
    this.link.send({ version: this.state.version, ...request, to }, (refusal) => {
      setAttributes(this.element, { "data-pending": --this.unanswered > 0 });
      onAnswer?.(refusal);
      releaseKeys();
    });
  }

  /** Draw what this view has opened or closed. */
  redraw(): void {
    this.keepingFocus(() => this.layOut());
  }

  private update(before: TableState | null): void {
    const state = this.model.get("_table") as TableState | Record<string, never>;
    if (!("version" in state)) return;
    this.state = state as TableState;
    const hint = this.hints.follow(state.hints, state.version, state.panel === "oracle");
    this.keepingFocus(() => this.draw(this.state, before));
    this.announcer.follow(this.state, before);
    if (hint) this.announcer.say(hint);
    this.panels.notify();
  }

  private draw(state: TableState, before: TableState | null): void {
    const { prompt, actions, pass_screen, board } = state;
    const sameSeats = before?.board.seats[0]?.seat === board.seats[0]?.seat;
    const moved = state.version !== before?.version;
    const action = ({ request, ...rest }: ActionButton): Action => ({
      ...rest,
      onPress: () => this.request(request),
    });
    const explain = {
      label: "Explain",
      key: "e",
      hint: "Show how each score is made up (E)",
      onPress: () => this.panels.open("scores"),
    };
    const buttons = pass_screen ? [] : actions.map(action);
    this.turnLine.show(prompt.who, prompt.what, this.hasScores ? [explain, ...buttons] : buttons);
    setAttributes(this.turnLine.element, { "data-waiting": state.waiting });
    setAttributes(this.element, { "data-version": state.version });
    this.passScreen.show(state, action);
    this.result.show(state);
    if (moved) this.panels.forgetHighlights();
    this.layOut();

    this.board.show(board, sameSeats ? (moved ? state.motions : []) : undefined);
    this.board.element.inert = pass_screen;
    this.board.highlight(this.panels.highlight);
    if (!sameSeats || pass_screen) this.keys.forget();
    this.showHint();
  }

  private layOut(): void {
    this.panels.show(this.state.panel as PanelName | null, this.hasScores);
    const shown = this.panels.position?.element ?? null;
    if (shown !== this.shownPosition.firstElementChild) setChildren(this.shownPosition, shown);
    this.game.inert = shown !== null;
    this.board.highlight(this.panels.highlight);
    this.counter.show(this.subject.unseen, this.subject.forgets);
    this.notices.show();
    this.toolbar.show();
    this.refit();
  }

  private refit(): void {
    const { room } = this.notebook;
    this.element.style.setProperty("--room", `${room}px`);
    this.toolbar.refit();
    this.scorecard.show(this.state.scorecard, room);
    this.board.refit();
  }

  private roomForBoard(): number {
    const parts = [this.toolbar, this.counter, this.notices];
    const taken = parts.reduce((sum, { element }) => sum + element.offsetHeight, 0);
    const turnLine = parseFloat(getComputedStyle(this.turnLine.element).minHeight) || 0;
    // On a phone the tools are under the turn line, and the scorecard may be out of sight.
    const isPhone = this.toolbar.element.offsetTop > 0;
    return this.notebook.room - taken - turnLine - (isPhone ? 0 : this.scorecard.height);
  }

  private showHint(): void {
    this.hints.show(this.panels.position === null && this.panels.current !== "new_game");
  }

  /** A button that vanishes would hand the keyboard back to the notebook and its shortcuts. */
  private keepingFocus(change: () => void): void {
    const had = this.notebook.focused;
    const wasHere = had !== null && this.element.contains(had);
    change();
    if (wasHere && (!isVisible(had) || had.closest("[inert]"))) {
      this.element.focus({ preventScroll: true });
    }
  }

  private get hasScores(): boolean {
    return Boolean(this.state.board.seats[0]?.terms.length);
  }

  private get boardInFront(): Board {
    return this.panels.position?.board ?? this.board;
  }
}

export default {
  initialize: keepPicture,
  render({ model, el }: RenderProps) {
    const lifetime = new AbortController();
    new Table(model, lifetime.signal, el);
    return () => lifetime.abort();
  },
};
