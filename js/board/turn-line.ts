/** The bar under the cards, which says whose turn it is and holds the buttons for that turn. */
import { control, html, setText } from "../dom";

export interface Action {
  label: string;
  /** The key that presses it. */
  key?: string | null;
  /** What it does, where the label cannot say. */
  hint?: string;
  /** Whether it is gold. By default that goes for N (carry on) and G (call golf). */
  primary?: boolean;
  onPress: () => void;
}

/** A row of buttons. Each stays while its label does, so that none loses the focus or a click. */
export class ActionRow {
  readonly element = html("div", { class: "gw-actions" });
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private actions = new Map<string, Action>();

  show(actions: Action[]): void {
    this.actions = new Map(actions.map((action) => [JSON.stringify(action), action]));
    for (const [id, element] of this.buttons) {
      if (this.actions.has(id)) continue;
      element.remove();
      this.buttons.delete(id);
    }
    let next: HTMLElement | null = null;
    for (const [id, action] of [...this.actions].reverse()) {
      if (!this.buttons.has(id)) {
        this.buttons.set(id, this.element.insertBefore(this.button(id, action), next));
      }
      next = this.buttons.get(id) ?? null;
    }
  }

  private button(id: string, { label, key, hint, primary }: Action): HTMLButtonElement {
    return control([label], () => this.actions.get(id)?.onPress(), {
      class: (primary ?? (key === "n" || key === "g")) ? "gw-action gw-main" : "gw-action",
      title: hint,
      "aria-keyshortcuts": key,
    });
  }
}

export class TurnLine {
  private readonly who = html("b", { class: "gw-who" });
  private readonly what = html("span");
  private readonly actions = new ActionRow();
  readonly element = html(
    "div",
    { class: "gw-prompt" },
    html("p", { class: "gw-line" }, this.who, " ", this.what),
    this.actions.element,
  );

  show(who: string, what: string, actions: Action[] = []): void {
    setText(this.who, who);
    setText(this.what, what);
    this.actions.show(actions);
  }
}
