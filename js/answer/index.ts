/** The entry point of static/answer.js, the page's half of golfwidget/lessons/boxes.py. */
import type { AnyWidget } from "@anywidget/types";
import { html } from "../dom";
import { keepWork } from "../saved_work";
import { mountTool, Notice } from "../tool";
import { Field } from "./field";
import type { BoxRequest } from "./messages";

const widget: AnyWidget = {
  initialize: keepWork,
  render({ model, el }) {
    const life = new AbortController();
    const notice = new Notice<BoxRequest>(model, life.signal);
    const field = new Field(model, notice.link, life.signal);
    const inside = html("div", { class: "gw-stack" }, field.element, notice.element);
    mountTool(html("div", { class: "gw-answer" }, inside), el, life.signal);
    return () => life.abort();
  },
};

export default widget;
