/** A puzzle or a quiz. The Python half is golfwidget/widgets/puzzle.py. */
import type { AnyModel } from "@anywidget/types";
import { AdviceDisplay, type AdviceHost } from "../oracle/advice";
import { type Action, Board, catchKeysOnCell, countCell, Keys, TurnLine } from "../board";
import { loadVega } from "../chart/load";
import { fold, ProgressBar } from "../chart/parts";
import { button, html, isVisible, setAttributes, setChildren, setText } from "../dom";
import { watch } from "../link";
import { Notice, tool } from "../tool";
import type { PuzzleState, PuzzleStep } from "./messages";
import "./puzzle.css";

/** With its two bars, a board of this height fits JupyterLab on a small laptop. */
const BOARD_HEIGHT = 384;
/** A phone is taller, and its opponent sits above the piles. */
const [NARROW, NARROW_BOARD_HEIGHT] = [480, 590];
const LONG_QUESTION = 90;
const BEFORE_THE_MOVE =
  "Play your move on the cards. Then the Oracle shows how every option does, and why.";

class Puzzles {
  readonly element = html("div", { class: "gw-puzzle", role: "group", tabindex: -1 });
  private readonly title = html("b");
  private readonly score = html("span", { class: "gw-puzzle-score" });
  private readonly tabs = html("div", { class: "gw-cluster gw-puzzle-tabs", role: "group" });
  private readonly question = html("p", { class: "gw-puzzle-question" });
  private readonly goal = html("p", { class: "gw-puzzle-goal" });
  private readonly turnLine = new TurnLine();
  private readonly spoken = html("p", { class: "gw-spoken", role: "status" });
  private readonly board = new Board({
    onMove: (move) => this.step("move", this.view.index, move),
    height: () => (this.element.clientWidth < NARROW ? NARROW_BOARD_HEIGHT : BOARD_HEIGHT),
  });
  private readonly keys = new Keys(
    this.element,
    () => this.board,
    () => this.board.toggleFan(false),
  );
  private readonly notice: Notice<PuzzleStep>;
  private readonly side: SidePanel;
  private shown: PuzzleState | null = null;

  constructor(
    private readonly model: AnyModel,
    signal: AbortSignal,
  ) {
    this.notice = new Notice(model, signal);
    this.side = new SidePanel({
      model,
      signal,
      announce: (text) => setText(this.spoken, text),
      highlight: (option) => this.board.highlight(option),
    });
    catchKeysOnCell(this.element, signal, () => this.element.focus());
    this.tabs.ariaLabel = "Puzzles";
    const title = html("span", { class: "gw-title" }, this.title, this.score);
    const body = html(
      "div",
      { class: "gw-puzzle-body" },
      html("div", { class: "gw-toolbar" }, title, this.tabs),
      html("div", { class: "gw-puzzle-head" }, this.question, this.goal, this.notice.element),
      html("div", { class: "gw-puzzle-play" }, this.board.element, this.turnLine.element),
      this.side.element,
    );
    this.element.append(body, this.spoken);

    watch(model, "_view", signal, () => this.show());
    this.show();
    // The chart library can load while the player thinks.
    void loadVega(model, signal);
  }

  private get view(): PuzzleState {
    return this.model.get("_view") as PuzzleState;
  }

  private step(step: PuzzleStep["step"], index = this.view.index, move = ""): void {
    const release = this.keys.awaitAnswer();
    this.notice.link.send({ type: "step", step, index, move }, (refusal) => {
      this.notice.show(refusal ?? "");
      release();
    });
  }

  private show(): void {
    const [before, view] = [this.shown, this.view];
    const { index, grades, solution } = view;
    const focused = this.element.querySelector(":focus");
    const isSame = before?.index === index;
    this.shown = view;

    const title = grades.length > 1 ? `Puzzle ${index + 1} of ${grades.length}` : "Puzzle";
    setAttributes(this.element, { "aria-label": title, "data-played": Boolean(view.played) });
    setText(this.title, title);
    setText(this.score, view.score);
    this.showTabs(view);
    setText(this.question, view.question);
    setAttributes(this.question, { "data-long": view.question.length > LONG_QUESTION });
    // Who is assumed to play on goes at the top, since the bars can push small print out of sight.
    setText(this.goal, solution?.assumptions ?? view.goal);
    this.turnLine.show(...view.turn_line, this.actions(view));
    const hasJustBegun = isSame && before.motions.length < view.motions.length;
    this.board.show(view.board, hasJustBegun ? view.motions : undefined);
    this.side.show(view, isSame);
    this.markMove(view.played);

    if (focused && !isVisible(focused)) this.element.focus({ preventScroll: true });
    if (!before) return;
    const verdict = solution && `${solution.standing}. ${this.side.advice.spoken()} ${view.score}`;
    setText(this.spoken, verdict ?? `${title}. ${view.turn_line.join(". ")}`);
    // On a narrow page the verdict is below the cards, and may be out of sight.
    if (focused && isSame && solution && !before.solution) {
      this.side.advice.verdict.scrollIntoView({ block: "nearest" });
    }
  }

  /** A quiz's row of numbers, which shows how each puzzle went and leads to it. */
  private showTabs({ grades, index }: PuzzleState): void {
    this.tabs.hidden = grades.length < 2;
    for (const [at, grade] of grades.entries()) {
      const tab =
        this.tabs.children[at] ??
        this.tabs.appendChild(button(null, () => this.step("go", at), { class: "gw-puzzle-tab" }));
      const outcome = grade && (grade === "best" ? "right" : "missed");
      setText(tab, outcome ? (outcome === "right" ? "✓" : "✕") : `${at + 1}`);
      setAttributes(tab, {
        "aria-label": `Puzzle ${at + 1}${outcome && `, ${outcome}`}`,
        "aria-current": at === index && "true",
        "data-outcome": outcome,
      });
    }
  }

  private actions({ buttons, grades, index, motions, failure }: PuzzleState): Action[] {
    const upcoming = grades.includes("", index) ? grades.indexOf("", index) : grades.indexOf("");
    const restart = grades.length > 1 ? "Start again" : "Try again";
    return [
      ...buttons.map(({ move, ...look }) => ({
        ...look,
        onPress: () => this.step("move", this.view.index, move),
      })),
      motions.length > 0 && { label: "Undo", key: "u", onPress: () => this.step("undo") },
      failure !== "" && { label: "Ask again", key: "n", onPress: () => this.step("go") },
      grades.every(Boolean) && { label: restart, onPress: () => this.step("restart", 0) },
      ![-1, index].includes(upcoming) && {
        label: "Next puzzle",
        key: "n",
        onPress: () => this.step("go", upcoming),
      },
    ].filter((action) => action !== false);
  }

  /** Put a tag on the card that finished the move. */
  private markMove(played: string | null): void {
    const [[stock, pile] = [], ...rows] = this.board.buttonRows();
    const words = played?.split(/[ ,]+/) ?? [];
    const slot = rows.flat().find((spot) => words.includes(spot.dataset.slot ?? ""));
    const marked = slot ?? (words[0] === "draw" ? stock : words[0] === "dump" ? pile : null);
    for (const spot of this.board.buttonRows().flat()) {
      spot.toggleAttribute("data-chosen", spot === marked);
    }
  }
}

/** Beside the cards: the card counter and the rules, and after the move the Oracle's answer. */
class SidePanel {
  readonly element = html("div", { class: "gw-puzzle-side gw-stack", role: "group", tabindex: 0 });
  readonly advice: AdviceDisplay;
  private readonly status = html("p");
  private readonly progress = new ProgressBar("The Oracle is thinking");
  private readonly blank = html("div", { class: "gw-blank" }, this.status, this.progress.element);
  private readonly unseen = html("ul", { class: "gw-counts" });
  private readonly counter = fold("", this.unseen);
  private readonly rules = html("div", { class: "gw-stack gw-puzzle-rules" });

  constructor(host: AdviceHost) {
    this.advice = new AdviceDisplay(host);
    this.counter.open = true;
    this.progress.show("unknown");
    const folds = [this.advice.folds, this.counter, fold("The rules", this.rules)];
    this.element.ariaLabel = "The Oracle";
    this.element.append(this.blank, this.advice.element, html("div", {}, ...folds));
  }

  show(view: PuzzleState, isSamePuzzle: boolean): void {
    if (!isSamePuzzle) {
      const total = view.unseen.reduce((sum, { count }) => sum + count, 0);
      setText(this.counter.firstElementChild ?? this.counter, `The ${total} cards not yet seen`);
      setChildren(this.unseen, ...view.unseen.map(countCell));
      const rules = view.rules.map(({ heading, text }) =>
        html("p", {}, html("b", {}, `${heading}. `), text),
      );
      setChildren(this.rules, ...rules);
      this.advice.show(null);
      this.element.scrollTop = 0;
    }
    this.blank.hidden = Boolean(view.solution);
    setText(
      this.status,
      view.failure || (view.played ? "Playing out every option…" : BEFORE_THE_MOVE),
    );
    this.progress.element.hidden = !view.played || view.failure !== "";
    this.advice.verdict.dataset.grade = view.grades[view.index];
    this.advice.show(view.solution && { ...view.solution, assumptions: "" });
  }
}

export default tool("_view", (model, signal) => new Puzzles(model, signal).element);
