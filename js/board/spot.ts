/** A place on the felt that holds one card, and the way that cards arrive and turn over there. */
import { type Card, cardBack, cardFace } from "../cards";
import { html, setAttributes } from "../dom";

/** A card face up, a back, a back with the card showing faintly through, or nothing. */
export type Face = Card | "back" | { faint: Card } | null;

export interface Origin {
  box: DOMRect;
  face: Face;
}

const [SLIDE, FLIP, LOOK] = [380, 340, 650];
const EASE = "cubic-bezier(0.3, 0.1, 0.2, 1)";

export const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const isUp = (face: Face): face is Card => face !== null && face !== "back" && "rank" in face;

function side(face: Exclude<Face, null>, className = "gw-side"): HTMLElement {
  const faint = face !== "back" && "faint" in face && face.faint;
  const art = isUp(face) ? cardFace(face) : cardBack();
  const over = faint && html("span", { class: "gw-faint" }, cardFace(faint));
  return html("span", { class: className }, art, over);
}

const draw = (face: Face) => html("span", { class: "gw-turner" }, face && side(face));

export class Spot {
  readonly element: HTMLElement;
  private readonly mover = html("span", { class: "gw-mover" });
  private face: Face = null;
  private move: string | null = null;

  /** With `onMove` the spot is a button, which answers only while it is offered a move. */
  constructor(onMove?: (move: string) => void) {
    this.element = onMove ? html("button", { type: "button" }) : html("div", { role: "img" });
    this.element.className = "gw-spot gw-card";
    this.element.append(this.mover);
    this.element.addEventListener("click", (event) => {
      if (this.move !== null && event.detail < 2) onMove?.(this.move);
    });
  }

  /** An empty place is passed over by Tab and the arrows, but keeps the focus if it has it. */
  describe(label: string, move: string | null = null, isEmptied = false): void {
    this.move = move;
    const idle = this.element instanceof HTMLButtonElement && move === null;
    setAttributes(this.element, {
      "aria-label": label,
      "aria-disabled": idle && "true",
      "data-move": move,
      tabindex: idle && isEmptied && -1,
    });
  }

  /** Where this spot is and what it shows, for a card that is about to leave it. */
  origin(): Origin {
    return { box: this.element.getBoundingClientRect(), face: this.face };
  }

  /** Show a face: at once, turning over where it lies, or arriving from another spot. */
  show(face: Face, how: Origin | "turn" | "still" = "still", delay = 0): void {
    const before = this.face;
    // The table may have turned to someone else, who must not see the end of a last look.
    if (how === "still")
      for (const each of this.mover.getAnimations({ subtree: true })) each.cancel();
    if (typeof how === "string" && JSON.stringify(before) === JSON.stringify(face)) return;
    this.face = face;
    const turner = draw(face);
    this.mover.replaceChildren(turner);
    for (const animation of this.mover.getAnimations()) animation.cancel();
    if (how === "still" || face === null || !mayAnimate()) return;

    const was = how === "turn" ? before : how.face;
    if (how !== "turn") this.slide(how.box, delay);
    if (was === null || isUp(was) === isUp(face)) return;
    // A card that is placed face down lands face up, for one last look.
    turnOver(turner, was, delay + (how !== "turn" && isUp(was) ? SLIDE + LOOK : 0));
  }

  /** After a delay, send the card here to lie on top of another spot's. */
  sendTo(target: Spot, delay: number): void {
    const card = target.mover.appendChild(draw(this.face));
    const timing = { duration: SLIDE, delay, easing: EASE, fill: "backwards" } as const;
    // The card is drawn twice: here until it sets off, and from then on as the target's.
    const start = target.shiftTo(this.element.getBoundingClientRect());
    card.animate({ transform: [start, "none"], transformOrigin: ["0 0", "0 0"] }, timing);
    card.animate({ visibility: ["hidden", "hidden"] }, delay);
    target.element.animate({ zIndex: [5, 5] }, timing);
    const left = this.mover.firstElementChild;
    const wait = this.mover.animate(null, delay);
    wait.onfinish = wait.oncancel = () => left?.remove();
    [target.face, this.face] = [this.face, null];
  }

  private slide(from: DOMRect, delay: number): void {
    const timing = { duration: SLIDE, delay, easing: EASE, fill: "backwards" } as const;
    this.mover.animate({ transform: [this.shiftTo(from), "none"] }, timing);
    this.element.animate({ zIndex: [5, 5] }, timing);
  }

  /** The transform that lays this spot's card over a box. */
  private shiftTo({ x, y, width }: DOMRect): string {
    const here = this.element.getBoundingClientRect();
    return `translate(${x - here.x}px, ${y - here.y}px) scale(${width / here.width || 1})`;
  }
}

const turned = (degrees: number, scale: number) =>
  `perspective(500px) rotateY(${degrees}deg) scale(${scale})`;

function turnOver(turner: HTMLElement, was: Exclude<Face, null>, delay: number): void {
  const reverse = side(was, "gw-side gw-reverse");
  turner.append(reverse);
  const turn = turner.animate(
    { transform: [turned(180, 1), turned(90, 1.08), turned(0, 1)] },
    { duration: FLIP, delay, easing: "ease-in-out", fill: "backwards" },
  );
  // The old side must not outlast the turn: in a memory game it is the card to be forgotten.
  turn.onfinish = turn.oncancel = () => reverse.remove();
}
