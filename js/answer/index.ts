/** The entry point of static/answer.js, the page's half of golfwidget/lessons/boxes.py. */
import { html } from "../dom";
import { Notice, tool } from "../tool";
import { Field } from "./field";
import type { BoxRequest } from "./messages";

export default tool("_entry", (model, signal) => {
  const notice = new Notice<BoxRequest>(model, signal);
  const field = new Field(model, notice.link, signal);
  const inside = html("div", { class: "gw-stack" }, field.element, notice.element);
  return html("div", { class: "gw-answer" }, inside);
});
