/** A question, a place to answer it, and the response. The answer box and the sampler share it. */
import type { AnyModel } from "@anywidget/types";
import { button, html, setAttributes, setChildren, setText } from "../dom";
import { type Link, watch } from "../link";
import { SavedWork } from "../saved_work";
import "./field.css";
import type { BoxRequest, EnterText, FieldState } from "./messages";

const LONGEST = 300;
const PAUSE_MS = 1200;
const UNKEPT = 'This page may not save what you type. To be sure, put answer="…" in the cell.';
/** A box that marks nothing has saved its text already, so there is nothing to wait for. */
const WAITING = { Check: "Checking…", Predict: "Sending…", Keep: "" };

export class Field {
  readonly element = html("div", { class: "gw-answer-field" });
  private readonly label = html("span", { class: "gw-answer-label" });
  private readonly question = html("p", { class: "gw-answer-question" });
  private readonly input = html("input", {
    type: "text",
    maxlength: LONGEST,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "data-lm-suppress-shortcuts": "true",
  });
  private readonly submit = button("", () => this.enter(this.input.value), {
    class: "gw-button gw-primary",
  });
  private readonly hintButton = button("Hint", () => {
    this.wantsHint = !this.wantsHint;
    this.show();
  });
  private readonly solutionButton = button("Solution", () => this.link.send({ type: "solution" }));
  private readonly choices = html("div", { class: "gw-cluster", role: "group" });
  private readonly heading = html("b");
  private readonly message = html("span");
  private readonly response = html("p", { class: "gw-answer-response" });
  private readonly hint = html("p", { class: "gw-answer-hint" });
  private readonly solution = html("p", { class: "gw-answer-solution" });
  private readonly saved: SavedWork;
  private wantsHint = false;
  private refusal = "";
  /** The request that the kernel has yet to answer. */
  private awaited: EnterText | null = null;
  /** The kernel's text when it was last seen, and whether the box has been typed in since. */
  private entered: string;
  private isEdited = false;
  private pause: number | undefined;

  constructor(
    private readonly model: AnyModel,
    private readonly link: Pick<Link<BoxRequest>, "send">,
    signal: AbortSignal,
  ) {
    this.saved = new SavedWork(model);
    const field = this.state;
    const draft = field.action !== "Predict" && this.saved.read("answers", field.name);
    this.entered = field.text;
    this.input.value = typeof draft === "string" ? draft : this.entered;
    this.input.addEventListener("input", () => this.edit());
    this.input.addEventListener("keydown", (event) => this.press(event));
    this.input.addEventListener("blur", () => this.settle());
    signal.addEventListener("abort", () => clearTimeout(this.pause));
    setChildren(this.choices, ...field.choices.map((c) => button(c, () => this.enter(c))));
    this.response.append(this.heading, " ", this.message);
    const controls = [this.input, this.choices, this.submit, this.hintButton, this.solutionButton];
    const isUnkept = !this.saved.isAvailable && field.action === "Keep";
    setChildren(
      this.element,
      this.question,
      html("div", { class: "gw-cluster" }, this.label, ...controls),
      html("div", { role: "status" }, this.response, this.hint, this.solution),
      isUnkept && html("p", { class: "gw-small" }, UNKEPT),
    );
    watch(model, "_entry", signal, () => this.show());
    // The kernel's late answer must not replace, in the notebook, what has been typed since.
    watch(model, "_work", signal, () => queueMicrotask(() => this.saveDraft()));
    this.show();
  }

  private get state(): FieldState {
    return this.model.get("_entry") as FieldState;
  }

  focus(): void {
    (this.choices.querySelector("button") ?? this.input).focus();
  }

  private edit(): void {
    [this.isEdited, this.refusal, this.awaited] = [true, "", null];
    this.saveDraft();
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.settle(), PAUSE_MS);
    this.show();
  }

  /** An answer is saved even if nobody presses Enter. A prediction counts only once it is made. */
  private saveDraft(): void {
    if (!this.isEdited || this.state.action === "Predict") return;
    this.saved.write("answers", this.state.name, this.input.value.trim());
  }

  /** A box that marks nothing needs no Enter, so its saved picture shows what will be handed in. */
  private settle(): void {
    if (this.isEdited && this.state.action === "Keep") this.enter(this.input.value);
  }

  private press(event: KeyboardEvent): void {
    const isSave = event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey);
    // Undo, select all and Shift+Enter belong to the text here, not to the notebook's cells.
    if (isSave) this.input.removeAttribute("data-lm-suppress-shortcuts");
    else event.stopPropagation();
    setTimeout(() => setAttributes(this.input, { "data-lm-suppress-shortcuts": "true" }));
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    this.enter(this.input.value);
  }

  private enter(text: string): void {
    if (this.state.is_sealed) return;
    const request: EnterText = { type: "enter", text };
    [this.isEdited, this.refusal, this.awaited] = [false, "", request];
    this.show();
    this.link.send(request, (refusal) => {
      if (this.awaited !== request) return;
      [this.refusal, this.awaited] = [refusal ?? "", null];
      this.show();
    });
  }

  private show(): void {
    const field = this.state;
    if (field.text !== this.entered && !this.isEdited) this.input.value = field.text;
    this.entered = field.text;
    setText(this.label, field.label);
    setText(this.question, field.question);
    setText(this.submit, field.action);
    this.showControls(field);
    this.showResponse(field);
  }

  private showControls(field: FieldState): void {
    const name = field.question || `Answer ${field.label}`.trim();
    const hasChoices = field.choices.length > 0;
    setAttributes(this.input, {
      "aria-label": name,
      placeholder: field.placeholder,
      readonly: field.is_sealed,
      hidden: hasChoices,
    });
    setAttributes(this.submit, { hidden: hasChoices || field.is_sealed });
    setAttributes(this.choices, { "aria-label": name, hidden: !hasChoices });
    for (const choice of this.choices.children) {
      const isChosen = choice.textContent === field.text;
      const isOff = field.is_sealed && !isChosen;
      setAttributes(choice, { "aria-pressed": String(isChosen), "aria-disabled": String(isOff) });
    }
  }

  /** A response is to the text that was entered, so it goes when that is changed. */
  private showResponse(field: FieldState): void {
    const isCurrent = field.choices.length > 0 || this.input.value.trim() === field.text;
    const waiting = this.awaited ? WAITING[field.action] : "";
    const aside = waiting || this.refusal;
    const tone = waiting ? "waiting" : this.refusal ? "wrong" : isCurrent ? field.tone : "blank";
    this.element.dataset.tone = tone;
    this.response.hidden = tone === "blank";
    setText(this.heading, aside || tone === "blank" ? "" : field.heading);
    setText(this.message, aside || (tone === "blank" ? "" : field.message));
    const showsHint = !!field.hint && (this.wantsHint || field.tone === "wrong");
    setText(this.hint, showsHint ? `Hint: ${field.hint}` : "");
    setText(this.solution, field.solution);
    setAttributes(this.solutionButton, { hidden: !field.offers_solution });
    setAttributes(this.hintButton, {
      hidden: !field.hint || field.tone === "wrong",
      "aria-expanded": String(showsHint),
    });
  }
}
