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

const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const isUp = (face: Face) => face !== null && face !== "back" && "rank" in face;

function draw(face: Face): HTMLElement {
  if (face === null) return html("span");
  const side = html("span", { class: "gw-side" });
  if (face === "back") side.append(cardBack());
  else if ("rank" in face) side.append(cardFace(face));
  else side.append(cardBack(), html("span", { class: "gw-faint" }, cardFace(face.faint)));
  return side;
}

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

  describe(label: string, move: string | null = null): void {
    this.move = move;
    const idle = this.element instanceof HTMLButtonElement && move === null;
    setAttributes(this.element, {
      "aria-label": label,
      "aria-disabled": idle && "true",
      "data-move": move,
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
    const turner = html("span", { class: "gw-turner" }, draw(face));
    this.mover.replaceChildren(turner);
    for (const animation of this.mover.getAnimations()) animation.cancel();
    if (how === "still" || face === null || !mayAnimate()) return;

    const was = how === "turn" ? before : how.face;
    if (how !== "turn") this.slide(how.box, delay);
    if (was === null || isUp(was) === isUp(face)) return;
    // A card that is placed face down lands face up, for one last look.
    turnOver(turner, was, delay + (how !== "turn" && isUp(was) ? SLIDE + LOOK : 0));
  }

  private slide(from: DOMRect, delay: number): void {
    const to = this.element.getBoundingClientRect();
    if (to.width === 0 || from.width === 0) return;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    const timing = { duration: SLIDE, delay, easing: EASE, fill: "backwards" } as const;
    this.mover.animate({ transform: [start, "none"] }, timing);
    this.element.animate({ zIndex: [5, 5] }, timing);
  }
}

const turned = (degrees: number, scale: number) =>
  `perspective(500px) rotateY(${degrees}deg) scale(${scale})`;

function turnOver(turner: HTMLElement, was: Face, delay: number): void {
  const reverse = draw(was);
  reverse.classList.add("gw-reverse");
  turner.append(reverse);
  const turn = turner.animate(
    { transform: [turned(180, 1), turned(90, 1.08), turned(0, 1)] },
    { duration: FLIP, delay, easing: "ease-in-out", fill: "backwards" },
  );
  // The old side must not outlast the turn: in a memory game it is the card to be forgotten.
  turn.onfinish = turn.oncancel = () => reverse.remove();
}
