/** Small helpers for building and updating elements. Strings only ever become text. */

type Attributes = Record<string, string | number | boolean | null | undefined>;
export type Child = Node | string | null | undefined | false;

/** Set attributes in place: `true` sets an empty one; `false`, null and undefined remove it. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
      continue;
    }
    const text = value === true ? "" : String(value);
    if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** Set an element's text, leaving it alone if unchanged so that live regions stay quiet. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setChildren(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  setChildren(element, ...children);
  return element;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  setChildren(element, ...children);
  return element;
}

/** Whether an element is drawn. Safari has `checkVisibility` only from 17.4. */
export function isVisible(element: Element): boolean {
  return element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";
}

/** Call `listener` when `element` is attached or changes size, until `signal` aborts. */
export function onResize(element: Element, listener: () => void, signal?: AbortSignal): void {
  const observer = new ResizeObserver(listener);
  observer.observe(element);
  signal?.addEventListener("abort", () => observer.disconnect());
}

/** A real button in the table's style; pass `class` to choose another. */
export function button(
  label: Child | Child[],
  onClick: (event: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const element = html(
    "button",
    { type: "button", class: "gw-button", ...attributes },
    ...[label].flat(),
  );
  element.addEventListener("click", onClick);
  return element;
}

/** A button that ignores the second half of a double click, and any click while unavailable. */
export function control(
  label: Child[],
  onPress: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const onClick = ({ detail }: MouseEvent) => {
    if (detail < 2 && element.getAttribute("aria-disabled") !== "true") onPress();
  };
  const element = button(label, onClick, attributes);
  return element;
}

/** An on/off switch. It only asks for a change: the caller shows it with `setSwitch`. */
export function toggle(label: string, onChange: (on: boolean) => void): HTMLButtonElement {
  const element = button(label, () => onChange(element.getAttribute("aria-checked") !== "true"), {
    class: "gw-switch",
    role: "switch",
    "aria-checked": "false",
  });
  return element;
}

export function setSwitch(element: Element, on: boolean): void {
  setAttributes(element, { "aria-checked": String(on) });
}
