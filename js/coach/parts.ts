/** What the tutor, the review and Past games share. */
import { ReasonDisplay } from "../oracle/advice";
import { unbroken } from "../chart/parts";
import { type Child, html, setText } from "../dom";
import type { PanelHost } from "../panel";
import type { Comment } from "./messages";

export const small = (text = "") => html("p", { class: "gw-small" }, text);

/** On a narrow page the panel lies below the cards, so either may be out of sight. */
export function bringIntoView(element?: Element | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

const drawnFrom = new WeakMap<Element, string>();

/** Draw an element for each item. One whose item is unchanged stays, and so keeps the focus. */
export function showList<Item>(
  list: Element,
  items: Item[],
  draw: (item: Item, at: number) => Element,
): Element[] {
  const old = Array.from(list.children);
  for (const extra of old.slice(items.length)) extra.remove();
  return items.map((item, at) => {
    const [before, text] = [old[at], JSON.stringify(item)];
    if (before && drawnFrom.get(before) === text) return before;
    const fresh = draw(item, at);
    drawnFrom.set(fresh, text);
    if (before) before.replaceWith(fresh);
    else list.append(fresh);
    return fresh;
  });
}

/** The card on which a move is graded and explained. */
export class CommentCard {
  readonly element = html("div", { class: "gw-verdict", tabindex: -1 });
  readonly buttons = html("div", { class: "gw-cluster gw-coach-actions" });
  private readonly title = html("p", { class: "gw-verdict-kind" });
  private readonly headline = html("p", { class: "gw-verdict-words" });
  private readonly remark = html("p", { class: "gw-verdict-why" });
  private readonly reason = new ReasonDisplay();
  private spoken = "";

  /** `corner` stands beside the title, where it stays however long the words below are. */
  constructor(
    private readonly host: Pick<PanelHost, "announce">,
    corner?: Child,
  ) {
    const head = html("div", { class: "gw-row gw-coach-head" }, this.title, corner);
    this.element.append(head, this.headline, this.remark, this.buttons, this.reason.element);
  }

  /** Returns whether the words are new. */
  show(comment: Comment | null): boolean {
    const { title = "", grade, headline = "", remark = "", reason } = comment ?? {};
    this.element.dataset.grade = grade;
    setText(this.title, title);
    setText(this.headline, headline);
    setText(this.remark, unbroken(remark));
    this.reason.show(reason);

    const parts = [`${title}.`, `${headline}.`, remark, reason?.lead, reason?.sentence];
    const spoken = comment ? parts.filter(Boolean).join(" ") : "";
    const isNew = spoken !== "" && spoken !== this.spoken;
    if (isNew) this.host.announce(spoken);
    this.spoken = spoken;
    return isNew;
  }
}
