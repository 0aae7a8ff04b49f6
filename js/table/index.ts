/** The page's half of `gw.Golf`: it lays out the parts, draws the state and sends requests. */
import type { AnyModel } from "@anywidget/types";
import { type Action, Board, Keys, TurnLine } from "../board";
import { html, isVisible, onResize, setAttributes, setChildren } from "../dom";
import { renderWith } from "../late";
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
  readonly notices: Notices;
  readonly board = new Board({
    onMove: (move) => this.request({ type: "play", move }),
    height: () => this.roomForBoard(),
  });
  private readonly link: Link<object>;
  private unanswered = 0;
  private isAskingWhoCalls = false;
  private readonly keys = new Keys(
    this.element,
    () => this.boardInFront,
    () => this.closeTopmost(),
  );
  private readonly hints = new Hints(this);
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
    this.notices = new Notices(this);
    this.link = new Link(model, signal, (silent) => {
      this.notices.showSilence(silent);
      setAttributes(this.element, { "data-silent": silent });
      if (silent) this.keys.forget();
    });
    const bars = () =>
      [this.turnLine, this.hints.current ? this.hints : this.toolbar].map((bar) => bar.element);
    this.notebook = new Notebook(this.element, bars, signal);
    this.board.centre.append(this.result.element);
    const layers = html("div", { class: "gw-layers" }, this.game, this.shownPosition);
    const play = html("div", { class: "gw-play" }, layers, this.counter.element);
    play.append(this.notices.element);
    this.notices.element.append(this.hints.element);
    const body = html("div", { class: "gw-body" }, this.toolbar.element, play);
    body.append(this.panels.element, this.scorecard.element);
    this.element.append(body, this.announcer.element);
    output.append(this.element);

    followTheme(this.element, signal);
    addEventListener("resize", () => this.refit(), { signal });
    // Refitting changes the height, which must not happen while sizes are being reported.
    onResize(this.element, () => requestAnimationFrame(() => this.refit()), signal);
    signal.addEventListener("abort", () => this.element.remove());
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
    if (this.isAskingWhoCalls) this.askWhoCalls(false);
    this.send("table", request, onAnswer);
  }

  send(to: string, request: object, onAnswer?: OnAnswer): void {
    const releaseKeys = this.keys.awaitAnswer();
    setAttributes(this.element, { "data-pending": ++this.unanswered > 0 });
    this.link.send({ version: this.state.version, ...request, to }, (refusal, result) => {
      setAttributes(this.element, { "data-pending": --this.unanswered > 0 });
      onAnswer?.(refusal, result);
      releaseKeys();
    });
  }

  /** Draw what this view has opened or closed. */
  redraw(): void {
    this.keepingFocus(() => this.layOut());
  }

  showHighlight(): void {
    this.board.highlight(this.panels.highlight ?? this.hints.current?.at ?? null);
  }

  private update(before: TableState | null): void {
    this.state = this.model.get("_table") as TableState;
    this.announcer.follow(this.state, before);
    this.keepingFocus(() => this.draw(this.state, before));
    this.panels.notify();
  }

  private draw(state: TableState, before: TableState | null): void {
    const { pass_screen, board } = state;
    const sameSeats = before?.board.seats[0]?.seat === board.seats[0]?.seat;
    const moved = state.version !== before?.version;
    setAttributes(this.element, { "data-version": state.version });
    this.result.show(state);
    if (moved) {
      this.panels.forgetHighlights();
      this.hints.noteMove();
    }
    this.layOut();

    this.board.show(board, sameSeats ? (moved ? state.motions : []) : undefined);
    this.board.element.inert = pass_screen;
    this.showHighlight();
    if (!sameSeats || pass_screen) this.keys.forget();
  }

  /** A call in someone's name ends the hole for everyone, so it takes a second click. */
  private showTurnLine(): void {
    const { who, what, actions, pass_screen, waiting } = this.state;
    const action = ({ request, ...rest }: ActionButton): Action => ({
      ...rest,
      onPress: () => this.request(request),
    });
    const calls = actions.filter(({ request, key }) => request.type === "call" && key === null);
    const others = actions.filter((each) => !calls.includes(each)).map(action);
    this.passScreen.show(this.state, others);
    this.isAskingWhoCalls &&= calls.length > 0;
    setAttributes(this.turnLine.element, { "data-waiting": waiting && !this.isAskingWhoCalls });
    if (this.isAskingWhoCalls) {
      const cancel = { label: "Play on", primary: true, onPress: () => this.askWhoCalls(false) };
      this.turnLine.show("End the hole?", calls[0]?.hint ?? "", [...calls.map(action), cancel]);
      return;
    }
    const ask = { label: "Someone calls golf…", onPress: () => this.askWhoCalls(true) };
    const explain = {
      label: "Explain",
      key: "e",
      hint: "Show how each score is made up (E)",
      onPress: () => this.panels.open("scores"),
    };
    this.turnLine.show(who, what, [
      ...(this.hasScores ? [explain] : []),
      ...(calls.length > 0 ? [ask] : []),
      ...(pass_screen ? [] : others),
    ]);
  }

  private layOut(): void {
    this.panels.show(this.state.panel as PanelName | null, this.hasScores);
    const shown = this.panels.position?.element ?? null;
    if (shown !== this.shownPosition.firstElementChild) setChildren(this.shownPosition, shown);
    this.game.inert = shown !== null;
    this.showTurnLine();
    this.hints.show();
    this.showHighlight();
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
    this.element.style.setProperty("--scorecard", `${this.scorecard.height}px`);
    this.board.refit();
  }

  private roomForBoard(): number {
    const taken = this.toolbar.element.offsetHeight + this.counter.element.offsetHeight;
    const turnLine = parseFloat(getComputedStyle(this.turnLine.element).minHeight) || 0;
    // On a phone the tools are under the turn line, and the scorecard may be out of sight.
    const isPhone = this.toolbar.element.offsetTop > 0;
    return this.notebook.room - taken - turnLine - (isPhone ? 0 : this.scorecard.height);
  }

  private closeTopmost(): void {
    if (this.isAskingWhoCalls) this.askWhoCalls(false);
    else if (this.boardInFront.isFanned) this.boardInFront.toggleFan(false);
    else this.panels.close();
  }

  private askWhoCalls(isAsking: boolean): void {
    this.isAskingWhoCalls = isAsking;
    this.redraw();
    if (isAsking) this.announcer.say(this.turnLine.element.innerText);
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
    return Boolean(this.state.board.seats[0]?.sum);
  }

  private get boardInFront(): Board {
    return this.panels.position?.board ?? this.board;
  }
}

export default {
  initialize: keepPicture,
  render: renderWith("_table", (model, signal, el) => new Table(model, signal, el)),
};
