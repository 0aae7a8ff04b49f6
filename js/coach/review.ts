/** A finished review: a hole's chart and decisions, the one that is picked, and its position. */
import { type Action, Board, TurnLine } from "../board";
import { Chart } from "../chart/chart";
import { fold, onArrows, showTiles } from "../chart/parts";
import { button, html, isVisible, setAttributes, setText } from "../dom";
import type { PanelHost, ShownPosition } from "../panel";
import { CommentCard } from "./comment";
import { showList } from "./list";
import type { Browse, DecisionRow, PastPositionView, PickedView, ReviewView } from "./messages";

type Send = (step: Browse["step"], value?: Browse["value"]) => void;

const HEADINGS = ["Round", "Played", "Best", "Loss", "Grade"];
const HOW_TO_READ =
  "Each decision is judged on what the player knew then. Net points are your score minus your " +
  "best opponent’s, so lower is better. The deal sets the net points to expect, luck is all that " +
  "the cards and the other players did to that, and decisions are what was given away. " +
  "The Oracle’s panel sets the goal and the opponents.";

const small = (text = "") => html("p", { class: "gw-small" }, text);

export class Review {
  readonly element = html("div", { class: "gw-stack" });
  private readonly holes = html("div", { class: "gw-coach-holes", role: "group" });
  private readonly total = small();
  private readonly assumptions = small();
  private readonly sums = html("dl", { class: "gw-tiles" });
  private readonly rows = html("tbody");
  private readonly chart: Chart;
  private readonly picked: PickedDecision;

  constructor(
    host: PanelHost,
    private readonly send: Send,
  ) {
    this.holes.ariaLabel = "Holes";
    this.picked = new PickedDecision(host, send);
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
    onArrows(timeline, (by) => this.picked.step(by));

    const head = html("tr", {}, ...HEADINGS.map((text) => html("th", { scope: "col" }, text)));
    const table = html("table", { class: "gw-coach-table" }, html("thead", {}, head), this.rows);
    const folds = [
      fold("Every decision in this hole", table),
      fold("How to read this", small(HOW_TO_READ)),
    ];
    this.element.append(this.holes, this.picked.element, this.assumptions, timeline, this.sums);
    this.element.append(this.total, html("div", {}, ...folds));
  }

  show(review: ReviewView): void {
    const { holes, decisions, picked } = review;
    this.holes.hidden = holes.length < 2;
    showList(this.holes, holes, ({ hole, sign }) =>
      button([`${hole}`, sign && html("sup", {}, sign)], () => this.send("hole", hole), {
        "aria-label": `Hole ${hole}`,
      }),
    ).forEach((tab, at) =>
      setAttributes(tab, { "aria-pressed": `${holes[at]?.hole === review.hole}` }),
    );
    showList(this.rows, decisions, (row) => this.row(row)).forEach((row, at) =>
      setAttributes(row, { "aria-current": decisions[at]?.index === picked.index && "true" }),
    );
    setText(this.total, review.total);
    setText(this.assumptions, review.assumptions);
    showTiles(this.sums, review.sums);
    this.chart.setParam("picked", picked.index);
    void this.chart.draw(review.timeline.spec, { rows: review.timeline.rows });
    this.picked.show(picked, review.count);
  }

  conceal(): void {
    this.chart.conceal();
    this.picked.conceal();
  }

  private row({ index, round, played, best, loss, grade }: DecisionRow): HTMLElement {
    const pick = button(played, () => this.send("pick", index), { class: "" });
    const cells = [`${round}`, pick, best, loss, grade].map((cell) => html("td", {}, cell));
    return html("tr", { "data-grade": grade }, ...cells);
  }
}

/** The decision in hand: its grade and reason, and the buttons to move on or try it again. */
class PickedDecision {
  readonly element: HTMLElement;
  private readonly card: CommentCard;
  private readonly position: PastPosition;
  private readonly previous = this.arrow("‹", "Previous decision", -1);
  private readonly next = this.arrow("›", "Next decision", 1);
  private readonly again = button("Try again", () => this.send("try"));
  private readonly answer = button("", () => this.step(0));
  private readonly look = button("Show the position", () => this.step(0));
  private readonly practise = button("", () => this.send("practise"));
  private shown: PickedView | null = null;

  constructor(
    private readonly host: PanelHost,
    private readonly send: Send,
  ) {
    const arrows = html("span", { class: "gw-row gw-coach-steps" }, this.previous, this.next);
    this.card = new CommentCard(host, [this.again, this.answer, this.look, this.practise], arrows);
    this.element = this.card.element;
    this.element.classList.add("gw-coach-picked");
    this.position = new PastPosition(send);
  }

  step(by: number): void {
    if (this.shown) this.send("pick", this.shown.index + by);
  }

  show(picked: PickedView, count: number): void {
    const { mode, choosing, position } = picked;
    const beginsTry = choosing && this.shown?.choosing === false;
    const focused =
      this.element.querySelector(":focus") ?? this.position.element.querySelector(":focus");
    this.shown = picked;
    this.card.show(picked.title, picked.comment);
    setAttributes(this.previous, { "aria-disabled": `${picked.index === 0}` });
    setAttributes(this.next, { "aria-disabled": `${picked.index === count - 1}` });
    this.again.hidden = choosing || mode === "practising";
    this.answer.hidden = mode === "reading";
    setText(this.answer, mode === "practising" ? "Stop practising" : "Show the answer");
    this.look.hidden = Boolean(position);
    // Once the practice has begun, the button that goes on with it is under the cards.
    this.practise.hidden = !picked.practise || mode !== "reading";
    setText(this.practise, picked.practise);

    this.host.showPosition(position && this.position.prepare(position));
    if (position) this.position.show(position, mode === "practising" ? picked.practise : "");
    if (focused && !isVisible(focused)) this.element.focus({ preventScroll: true });
    // On a narrow page the cards are above the panel, and may be out of sight.
    if (focused && beginsTry) this.position.element.scrollIntoView({ block: "nearest" });
  }

  conceal(): void {
    if (this.shown) this.host.showPosition(null);
    this.shown = null;
  }

  private arrow(label: string, name: string, by: number): HTMLElement {
    return button(label, () => this.step(by), { "aria-label": name, title: name });
  }
}

/** A reviewed position, shown in place of the game until the player goes back to that. */
class PastPosition implements ShownPosition {
  private readonly turnLine = new TurnLine();
  readonly board: Board = new Board({
    onMove: (move) => this.send("move", move),
    height: () => this.element.clientHeight - this.turnLine.element.offsetHeight,
  });
  readonly element = html(
    "div",
    { class: "gw-past-position", role: "group", "aria-label": "Reviewed position" },
    this.board.element,
    this.turnLine.element,
  );
  line = "";
  unseen: PastPositionView["unseen"] = [];
  undo: (() => void) | null = null;

  constructor(private readonly send: Send) {}

  /** Note what the table's toolbar is to act on. */
  prepare({ line, unseen, can_undo }: PastPositionView): this {
    [this.line, this.unseen] = [line, unseen];
    this.undo = can_undo ? () => this.send("try") : null;
    return this;
  }

  show(view: PastPositionView, nextLabel: string): void {
    const actions: Action[] = view.buttons.map(({ move, ...look }) => ({
      ...look,
      onPress: () => this.send("move", move),
    }));
    if (nextLabel)
      actions.push({ label: nextLabel, key: "n", onPress: () => this.send("practise") });
    const back = () => this.send("back");
    actions.push({ label: "Back to the game", key: "n", primary: false, onPress: back });
    this.turnLine.show(view.title, view.caption, actions);
    this.board.show(view.board);
    this.board.highlight(view.lit);
  }
}
