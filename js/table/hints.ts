/** The first hole's hints, one at a time beside what they are about. Python gives the words. */
import { control, html, setAttributes, setText } from "../dom";
import { icon } from "./icons";
import type { Hint } from "./messages";

const STORE = "golfwidget-hints";
const LAST = "oracle";
const ANCHORS: Record<string, string> = {
  piles: ".gw-stock > .gw-spot, .gw-discards > .gw-spot",
  cards: ".gw-own .gw-seat-cards",
  oracle: ".gw-oracle-button",
};
const [GAP, EDGE] = [12, 6];
const WIDTHS = [250, 200, 160, 130];
/** How much it matters to cover each thing. */
const COSTS = {
  ".gw-own .gw-spot, .gw-place:not(.gw-hand) > .gw-spot, [data-held], .gw-action, .gw-toolbar button": 12,
  ".gw-panel, .gw-line, .gw-scorecard": 3,
  ".gw-seat .gw-spot, .gw-nameplate, .gw-caption": 1,
  ".gw-last-move:not(:empty), .gw-sums": 0.4,
};

const overlap = (a: DOMRect, b: DOMRect) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

/** The topics already shown in this browser. Without storage they last as long as the table. */
class SeenTopics {
  private readonly topics = new Set<string>();

  has(topic: string): boolean {
    this.withStore((store) => store.getItem(STORE)?.split(" ").forEach(this.note));
    return this.topics.has(topic);
  }

  add(topic: string): void {
    if (this.has(topic)) return;
    this.note(topic);
    this.withStore((store) => store.setItem(STORE, [...this.topics].join(" ")));
  }

  private readonly note = (topic: string) => void this.topics.add(topic);

  private withStore(use: (store: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      // A sandboxed frame has no storage.
    }
  }
}

export class Hints {
  readonly element: HTMLElement;
  private readonly text = html("p");
  private readonly ask: HTMLElement;
  private readonly seen = new SeenTopics();
  private current: Hint | undefined;
  private version: number | undefined;

  constructor(
    private readonly table: HTMLElement,
    onAsk: () => void,
    onStop: () => void,
  ) {
    this.ask = control(["Ask the Oracle"], onAsk, { class: "gw-action" });
    const stop = () => {
      this.seen.add(LAST);
      this.current = undefined;
      onStop();
    };
    const words = { class: "gw-close", "aria-label": "No more hints", title: "No more hints" };
    this.element = html(
      "div",
      { class: "gw-hint", role: "note", "aria-label": "Hint", hidden: true },
      control([icon("close")], stop, words),
      this.text,
      this.ask,
    );
  }

  /** A hint stays until the next move. Returns its words if they are new. */
  follow(hints: Hint[], version: number, isOracleOpen: boolean): string | null {
    const before = this.current;
    if (before && version !== this.version) this.seen.add(before.topic);
    this.version = version;
    const next = this.seen.has(LAST) ? undefined : hints.find(({ topic }) => !this.seen.has(topic));
    if (next?.topic === LAST && isOracleOpen) this.seen.add(LAST);
    this.current = this.seen.has(LAST) ? undefined : next;
    return this.current?.text === before?.text ? null : (this.current?.text ?? null);
  }

  show(isWanted: boolean): void {
    const hint = isWanted ? this.current : undefined;
    this.element.hidden = !hint;
    if (!hint) return;
    setText(this.text, hint.text);
    this.ask.hidden = hint.topic !== LAST;
    const anchors = this.boxes(ANCHORS[hint.at] ?? `.gw-own [data-slot="${hint.at}"]`);
    const [first, last] = [anchors[0], anchors.at(-1)];
    if (first && last) {
      this.place(new DOMRect(first.x, first.y, last.right - first.x, last.bottom - first.y));
    }
  }

  private boxes(selector: string): DOMRect[] {
    return Array.from(this.table.querySelectorAll(selector), (e) => e.getBoundingClientRect());
  }

  /** Try each side of the anchor at each width, and take the place that covers least. */
  private place(anchor: DOMRect): void {
    const table = this.table.getBoundingClientRect();
    const things = Object.entries(COSTS).flatMap(([selector, cost]) =>
      this.boxes(selector).map((box) => ({ box, cost })),
    );
    const [x, y] = [anchor.x + anchor.width / 2, anchor.y + anchor.height / 2];
    const places = WIDTHS.flatMap((width) => {
      this.element.style.width = `${width}px`;
      const height = this.element.offsetHeight;
      const sides = [0.5, 0.15, 0.85].flatMap((share): [string, number, number][] => [
        ["below", x - width * share, anchor.bottom + GAP],
        ["above", x - width * share, anchor.top - GAP - height],
        ["right", anchor.right + GAP, y - height * share],
        ["left", anchor.left - GAP - width, y - height * share],
      ]);
      return sides.map(([side, left, top]) => {
        const box = new DOMRect(
          clamp(left, table.left + EDGE, table.right - EDGE - width),
          clamp(top, table.top + EDGE, table.bottom - EDGE - height),
          width,
          height,
        );
        const covered = things.reduce((sum, each) => sum + each.cost * overlap(box, each.box), 0);
        return { side, box, cost: covered + 20 * overlap(box, anchor) - 4 * width };
      });
    });
    const { side, box } = places.reduce((best, next) => (next.cost < best.cost ? next : best));
    const [across, down] = [
      clamp(x - box.x, 16, box.width - 16),
      clamp(y - box.y, 16, box.height - 16),
    ];
    setAttributes(this.element, {
      "data-side": side,
      style: `left:${box.x - table.x}px;top:${box.y - table.y}px;width:${box.width}px;--across:${across}px;--down:${down}px`,
    });
  }
}
