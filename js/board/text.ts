/** Names and numbers as the board writes them. */
import { html, setAttributes, setChildren } from "../dom";
import type { Unseen } from "./view";

/** A number with a real minus sign. */
export const signed = (points: number) => String(points).replace("-", "−");

/** The number that tells "House 1" from "House 2", if there is one. */
const numberOf = (name: string) => / \(?\d{1,2}\)?$/.exec(name)?.[0] ?? "";

/** What is cut from a long name is its middle, so that a number at its end is kept. */
export function showName(element: HTMLElement, name: string): HTMLElement {
  if (element.title === name) return element;
  const number = numberOf(name);
  const words = name.slice(0, name.length - number.length);
  element.classList.add("gw-name");
  setAttributes(element, { title: name });
  setChildren(element, html("span", {}, words), number && html("span", {}, number));
  return element;
}

export const nameTag = (name: string) => showName(html("bdi"), name);

/** "A" for Ana, and "H2" for House 2. */
export const initials = (name: string) =>
  (Array.from(name)[0] ?? "").toUpperCase() + numberOf(name).replace(/\D/g, "");

const COLOURS = ["fff6dc", "9ccbf7", "f7b489", "d5b9f2", "b9e39a", "f5aec4", "8fe0da", "e3d58a"];

/** The style that gives an element a seat's colour. */
export const playerColour = (seat: number) => `--player-colour:#${COLOURS[seat]}`;

/** One kind of card in the card counter. */
export function countCell({ label, said, count, of }: Unseen): HTMLElement {
  return html(
    "li",
    { "data-none": count === 0, style: `--share:${count / of}` },
    html("span", { "aria-hidden": "true" }, label),
    html("span", { class: "gw-spoken" }, `${said}:`),
    html("b", {}, `${count}`),
  );
}
