/** A review: a hole's chart and decisions, the one that is picked, and its position. */
import { type Action, Board, TurnLine } from "../board";
import { Chart } from "../chart/chart";
import { fold, onArrows, showTiles } from "../chart/parts";
import { button, html, isVisible, setAttributes, setText } from "../dom";
import type { PanelHost, ShownPosition } from "../panel";
import type { Browse, PastPositionView, ReviewView } from "./messages";
import { bringIntoView, CommentCard, showList, small } from "./parts";

type Send = (step: Browse["step"], value: Browse["value"]) => void;

const HOW_TO_READ =
  "Each decision is judged on what the player knew then. Net points are your score minus your " +
  "best opponent’s, so lower is better. The deal sets the net points to expect, luck is all that " +
  "the cards and the other players did to that, and decisions are what was given away. " +
  "The Oracle’s panel sets the goal and the opponents.";

export class Review {
  readonly element = html("div", { class: "gw-stack" });
  private readonly holes = html("div", { class: "gw-segments gw-coach-holes", role: "group" });
  private readonly notes = small();
  private readonly sums = html("dl", { class: "gw-tiles" });
  private readonly headings = html("tr");
  private readonly rows = html("tbody");
  private readonly previous = this.arrow("‹", "Previous decision", -1);
  private readonly next = this.arrow("›", "Next decision", 1);
  private readonly chart: Chart;
  private readonly card: CommentCard;
  private readonly position: PastPosition;
  private shown: ReviewView | null = null;

  constructor(
    private readonly host: PanelHost,
    private readonly send: Send,
  ) {
    this.holes.ariaLabel = "Holes";
    this.position = new PastPosition(send);
    const arrows = html("span", { class: "gw-coach-steps" }, this.previous, this.next);
    this.card = new CommentCard(host, arrows);
    this.chart = new Chart(host.model, host.signal, {
      fill: true,
      onPick: ({ decision }) => {
        if (typeof decision === "number") send("pick", decision);
      },
    });
    this.chart.element.ariaHidden = "true";
    const timeline = html("div", { class: "gw-coach-timeline", role: "group", tabindex: 0 });
    timeline.ariaLabel = "Expected net points through the hole. Arrow keys pick a decision.";
    timeline.append(this.chart.element);
    onArrows(timeline, (by) => this.step(by));

    const table = html("table", { class: "gw-coach-table" });
    table.append(html("thead", {}, this.headings), this.rows);
    const folds = html("div", {}, fold("Every decision in this hole", table));
    folds.append(fold("How to read this", small(HOW_TO_READ)));
    this.element.append(this.holes, timeline, this.card.element, this.sums, this.notes, folds);
  }

  show(review: ReviewView | null): void {
    if (review || this.shown) this.host.showPosition(this.position.show(review?.position ?? null));
    this.shown = review;
    if (!review) {
      this.chart.conceal();
      return;
    }
    const { holes, decisions, picked, timeline } = review;
    const focused = this.element.querySelector(":focus");
    this.holes.hidden = holes.length < 2;
    showList(this.holes, holes, ([hole, sign]) =>
      button([`${hole}`, sign && html("sup", {}, sign)], () => this.send("hole", hole), {
        "aria-label": `Hole ${hole}`,
      }),
    ).forEach((tab, at) => (tab.ariaPressed = `${holes[at]?.[0] === review.hole}`));
    this.chart.setParam("picked", picked);
    void this.chart.draw(timeline.spec, { rows: timeline.rows });

    this.card.show(review.comment);
    this.previous.ariaDisabled = `${picked === 0}`;
    this.next.ariaDisabled = `${picked === decisions.length - 1}`;
    showList(this.card.buttons, review.buttons, ([label, step]) =>
      button(label, () => {
        this.send(step, this.shown?.picked ?? 0);
        bringIntoView(this.position.element);
      }),
    );
    showTiles(this.sums, review.sums);
    setText(this.notes, review.notes);
    const headings = Object.keys(decisions[0] ?? {});
    showList(this.headings, headings, (text) => html("th", { scope: "col" }, text));
    showList(this.rows, decisions, (row, at) => this.row(row, at)).forEach((row, at) =>
      setAttributes(row, { "aria-current": at === picked && "true" }),
    );
    if (focused && !isVisible(focused)) this.card.element.focus({ preventScroll: true });
  }

  private step(by: number): void {
    if (this.shown) this.send("pick", this.shown.picked + by);
  }

  private arrow(label: string, name: string, by: number): HTMLElement {
    return button(label, () => this.step(by), { "aria-label": name, title: name });
  }

  private row(row: Record<string, string>, at: number): HTMLElement {
    const pick = button(row.Played, () => this.send("pick", at), { class: "" });
    const cells = Object.values({ ...row, Played: pick }).map((cell) => html("td", {}, cell));
    return html("tr", { "data-grade": row.Grade }, ...cells);
  }
}

/** A reviewed position, shown in place of the game until the player goes back to that. */
class PastPosition {
  private readonly turnLine = new TurnLine();
  private readonly board: Board = new Board({
    onMove: (move) => this.send("move", move),
    height: () => this.element.clientHeight - this.turnLine.element.offsetHeight,
  });
  readonly element = html(
    "div",
    { class: "gw-past-position", role: "group", "aria-label": "Reviewed position", tabindex: -1 },
    this.board.element,
    this.turnLine.element,
  );

  constructor(private readonly send: Send) {}

  /** Draw a position, and return it with what the table's toolbar is to act on. */
  show(view: PastPositionView | null): ShownPosition | null {
    if (!view) return null;
    const { element, board } = this;
    const focused = element.querySelector(":focus");
    const ask =
      (step: Browse["step"], value = "") =>
      () =>
        this.send(step, value);
    const actions: Action[] = view.buttons.map(({ move, ...look }) => ({
      ...look,
      onPress: ask("move", move),
    }));
    if (view.go_on) actions.push({ label: view.go_on, key: "n", onPress: ask("practise") });
    actions.push({ label: "Back to the game", key: "n", primary: false, onPress: ask("back") });
    this.turnLine.show(view.title, view.caption, actions);
    board.show(view.board);
    board.highlight(view.lit);
    if (focused && !isVisible(focused)) element.focus({ preventScroll: true });
    const undo = view.can_undo ? ask("try") : null;
    return { element, board, line: view.line, unseen: view.unseen, undo };
  }
}
