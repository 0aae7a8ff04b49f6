/** The page's half of golfwidget/widgets/editor.py. */
import type { AnyModel } from "@anywidget/types";
import { AdviceDisplay } from "../oracle/advice";
import { Board } from "../board";
import { cardFace, cardPicture } from "../cards";
import { ProgressBar } from "../chart/parts";
import { button, html, setAttributes, setChildren, setText } from "../dom";
import { watch } from "../link";
import { Notice, tool } from "../tool";
import "./editor.css";
import type { EditorRequest, EditorSpot, EditorState } from "./messages";

/** The board's height in pixels. On a phone the seats are one above the other, and need more. */
const [NARROW, HEIGHT, NARROW_HEIGHT] = [480, 300, 560];

/** The cards that can go in the chosen spot. */
class Palette {
  readonly element = html("div", { class: "gw-editor-palette", role: "group", hidden: true });

  constructor(
    private readonly onChoose: (choice: string, lies: string) => void,
    private readonly onCancel: () => void,
  ) {
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && onCancel());
  }

  show(spot: EditorSpot | undefined, kinds: EditorState["kinds"]): void {
    this.element.hidden = !spot;
    if (!spot) return;
    const ways = html(
      "select",
      { class: "gw-select", "aria-label": "How the card lies", hidden: spot.ways.length < 2 },
      ...spot.ways.map(([value, label]) =>
        html("option", { value, selected: value === spot.lies }, label),
      ),
    );
    const choose = (choice: string) => () => this.onChoose(choice, ways.value);
    const cards = kinds.map(([card, { kind, count, said }]) =>
      button([cardPicture(card), `×${count}`], choose(kind), {
        class: "gw-editor-kind",
        "aria-label": `${said}, ${count} left`,
        disabled: count === 0 && kind !== spot.kind,
      }),
    );
    const blanks = spot.blanks.map(([value, label]) => button(label, choose(value)));
    const head = [html("b", {}, spot.place), ways, ...blanks, button("Cancel", this.onCancel)];
    this.element.ariaLabel = `Choose a card: ${spot.place}`;
    setChildren(this.element, html("div", {}, ...head), html("div", {}, ...cards));
    cards.find((card) => !card.disabled)?.focus();
  }
}

class Editor {
  readonly element = html("div", { class: "gw-editor" });
  private readonly board = new Board({
    editable: true,
    onMove: (id) => this.choose(id),
    height: () => (this.element.clientWidth < NARROW ? NARROW_HEIGHT : HEIGHT),
  });
  private readonly discards = html("div", { class: "gw-editor-discards" });
  private readonly lastTurn = html("p", { class: "gw-editor-last", role: "status" });
  private readonly palette = new Palette(
    (choice, lies) => {
      if (this.chosen) this.ask({ type: "edit", spot: this.chosen, choice, lies });
      this.choose(null);
    },
    () => this.choose(null),
  );
  private readonly slider = html("input", { type: "range", "aria-label": "Playouts a move" });
  private readonly playouts = html("b");
  private readonly reset = button("Start again", () => this.ask({ type: "tell", news: "reset" }));
  private readonly progress = new ProgressBar("Playouts so far");
  private readonly status = html("p", { class: "gw-blank" });
  private readonly spoken = html("p", { class: "gw-spoken", role: "status" });
  private readonly notice: Notice<EditorRequest>;
  private readonly advice: AdviceDisplay;
  private chosen: string | null = null;
  private unanswered = 0;

  constructor(
    private readonly model: AnyModel,
    signal: AbortSignal,
  ) {
    this.notice = new Notice(model, signal);
    this.advice = new AdviceDisplay({
      model,
      signal,
      announce: (text) => setText(this.spoken, text),
      highlight: (option) => this.board.highlight(option),
    });
    this.slider.addEventListener("input", () => {
      const playouts = this.state.stops[this.slider.valueAsNumber] ?? this.state.playouts;
      this.showPlayouts(playouts);
      this.ask({ type: "playouts", playouts });
    });
    const discards = html("div", { class: "gw-editor-pile" }, "Discards, oldest first");
    discards.append(this.discards);
    const slider = html("div", { class: "gw-editor-slider" }, "Playouts a move", this.slider);
    slider.append(this.playouts, this.reset);
    const cards = html("div", { class: "gw-editor-cards" }, this.board.element, discards);
    cards.append(this.lastTurn, this.palette.element, slider, this.progress.element);
    const answer = html("div", { class: "gw-stack" }, this.notice.element, this.status);
    answer.append(this.advice.element, this.advice.folds);
    this.element.append(html("div", { class: "gw-editor-body" }, cards, answer), this.spoken);

    watch(model, "_view", signal, () => this.show());
    this.show();
    this.notice.link.tell({ type: "tell", news: "shown" });
  }

  private get state(): EditorState {
    return this.model.get("_view") as EditorState;
  }

  private ask(request: EditorRequest): void {
    this.unanswered++;
    this.notice.link.send(request, (refusal) => {
      this.unanswered--;
      this.notice.show(refusal ?? "");
      this.show();
    });
  }

  /** Open the palette for a spot. Choosing the same spot again, or none, closes it. */
  private choose(id: string | null): void {
    if (this.chosen) this.buttonAt(this.chosen)?.focus({ preventScroll: true });
    this.chosen = id === this.chosen ? null : id;
    this.showSpots();
    this.palette.show(this.state.spots[this.chosen ?? ""], this.state.kinds);
  }

  private buttonAt(id: string): HTMLElement | null {
    const discard = this.discards.querySelector<HTMLElement>(`[data-spot="${id}"]`);
    return discard ?? this.board.spot(id)?.element ?? null;
  }

  private show(): void {
    const { board, stops, playouts, progress, advice, status, last_turn, is_edited } = this.state;
    this.board.show(board);
    this.showSpots();
    this.progress.show(progress);
    // While the slider is ahead of the kernel, following the kernel would drag it back.
    if (this.unanswered === 0) {
      this.slider.max = String(stops.length - 1);
      this.slider.valueAsNumber = stops.indexOf(playouts);
      this.showPlayouts(playouts);
    }
    setAttributes(this.reset, { "aria-disabled": String(!is_edited) });
    setText(this.lastTurn, last_turn);
    setText(this.status, status);
    this.status.hidden = advice !== null;
    this.advice.show(advice);
    if (progress === null) setText(this.spoken, this.advice.spoken() || status);
  }

  /** Make every card a button. Those of the discards are kept, so that none loses the focus. */
  private showSpots(): void {
    const { spots, board } = this.state;
    const pile = board.pile.cards;
    while (this.discards.children.length > pile.length + 1) this.discards.lastChild?.remove();
    for (let at = 0; at <= pile.length; at++) {
      const [id, card] = [`pile:${at}`, pile[at]];
      const attributes = { class: "gw-card", "data-spot": id };
      const element =
        this.buttonAt(id) ??
        this.discards.appendChild(button(null, () => this.choose(id), attributes));
      if (element.ariaLabel !== spots[id]?.label) setChildren(element, card ? cardFace(card) : "+");
    }
    this.board.spot("pile")?.describe("Discard pile", `pile:${Math.max(0, pile.length - 1)}`);
    for (const [id, { label, tag }] of Object.entries(spots)) {
      this.board.spot(id)?.describe(label, id);
      const attributes = { "aria-label": label, "aria-expanded": String(id === this.chosen) };
      const element = this.buttonAt(id);
      if (element) setAttributes(element, { ...attributes, "data-tag": tag || null });
    }
  }

  private showPlayouts(playouts: number): void {
    setText(this.playouts, playouts.toLocaleString("en-US"));
    setAttributes(this.slider, { "aria-valuetext": this.playouts.textContent });
  }
}

export default tool("_view", (model, signal) => new Editor(model, signal).element);
