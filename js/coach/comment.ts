/** The card on which the tutor and the review grade a move and explain it. */
import { ReasonDisplay } from "../advisor/advice";
import { unbroken } from "../chart/parts";
import { type Child, html, setText } from "../dom";
import type { PanelHost } from "../panel";
import type { Comment } from "./messages";

export class CommentCard {
  readonly element = html("div", { class: "gw-verdict", tabindex: -1 });
  private readonly title = html("p", { class: "gw-verdict-kind" });
  private readonly headline = html("p", { class: "gw-verdict-words" });
  private readonly remark = html("p", { class: "gw-coach-remark" });
  private readonly reason = new ReasonDisplay();
  private spoken = "";

  /** `corner` stands beside the title, where it stays however long the words below are. */
  constructor(
    private readonly host: Pick<PanelHost, "announce">,
    buttons: HTMLElement[],
    corner?: Child,
  ) {
    const head = html("div", { class: "gw-row gw-coach-head" }, this.title, corner);
    const actions = html("div", { class: "gw-row gw-coach-actions" }, ...buttons);
    this.element.append(head, this.headline, this.remark, actions, this.reason.element);
  }

  /** Returns whether the words are new. */
  show(title: string, comment: Comment | null): boolean {
    const { grade = "", headline = "", remark = "", reason = null } = comment ?? {};
    const heading = grade ? `${title} · ${grade}` : title;
    this.element.dataset.grade = grade;
    setText(this.title, heading);
    setText(this.headline, headline);
    setText(this.remark, unbroken(remark));
    this.reason.show(reason);

    const parts = [`${heading}.`, `${headline}.`, remark, reason?.lead, reason?.sentence];
    const spoken = comment ? parts.filter(Boolean).join(" ") : "";
    const isNew = spoken !== "" && spoken !== this.spoken;
    if (isNew) this.host.announce(spoken);
    this.spoken = spoken;
    return isNew;
  }
}
