/** The coach's panel and its tutor. The Python half is golfwidget/widgets/coach/panel.py. */
import { ProgressBar, reveal, Select } from "../chart/parts";
import { button, html, setAttributes, setSwitch, setText, toggle } from "../dom";
import type { MountPanel, PanelHost } from "../panel";
import "./coach.css";
import { CommentCard } from "./comment";
import type { AnswerTutor, CoachRequest, CoachState, Comment, TutorView } from "./messages";
import { Review } from "./review";

type Host = PanelHost<CoachRequest, CoachState>;

const PRIMARY = { class: "gw-button gw-primary" };

/** On a narrow page the panel lies below the cards, so either may be out of sight. */
function bringIntoView(element?: Element | null): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

/** What the tutor says after a costly move. */
class TutorWarning {
  readonly element: HTMLElement;
  private readonly card: CommentCard;
  private readonly assumptions = html("p", { class: "gw-small" });
  private readonly takeBack: HTMLElement;
  private readonly tell: HTMLElement;

  constructor(host: Host) {
    const send = (answer: AnswerTutor["answer"]) => () => {
      host.send({ type: "answer", answer, version: host.version() });
      const game = this.element.closest(".gw-table")?.querySelector(".gw-game");
      if (answer !== "tell") bringIntoView(game);
    };
    this.takeBack = button("Take it back", send("take back"), PRIMARY);
    this.tell = button("What’s better?", send("tell"));
    this.card = new CommentCard(host, [
      this.takeBack,
      button("Play on", send("play on")),
      this.tell,
    ]);
    this.element = html("div", {}, this.card.element, this.assumptions);
    setAttributes(this.element, { class: "gw-stack", role: "group", "aria-label": "The tutor" });
  }

  show(warning: Comment | null, tutor?: TutorView): void {
    setText(this.assumptions, tutor?.assumptions ?? "");
    this.takeBack.hidden = !tutor?.can_take_back;
    reveal(this.tell, !warning?.reason, this.card.element);
    if (this.card.show("Tutor", warning)) bringIntoView(this.element);
  }
}

export const mountCoach: MountPanel = (element, host: Host) => {
  const tutorSwitch = toggle("Tutor", (on) => host.send({ type: "tutor", on }));
  tutorSwitch.title = "Speak up after a costly move, and offer to take it back";
  const back = button("‹ Past games", () => host.send({ type: "past" }));
  const seats = new Select((seat) => host.send({ type: "review", seat: Number(seat) }));
  const player = html("label", { class: "gw-coach-player" }, "Player", seats.element);

  const past = html("p", { class: "gw-small gw-coach-past" });
  const failure = html("p", { class: "gw-small" });
  const tutorWarning = new TutorWarning(host);
  const message = html("p");
  const progress = new ProgressBar("Decisions reviewed");
  const blank = html("div", { class: "gw-blank" }, message, progress.element);
  const review = new Review(host, (step, value = null) =>
    host.send({ type: "browse", serial: host.state().serial ?? -1, step, value }),
  );

  const root = html("div", { class: "gw-stack gw-coach", tabindex: -1 });
  root.append(html("div", { class: "gw-row" }, tutorSwitch, back, player), past, failure);
  root.append(tutorWarning.element, blank, review.element);
  element.append(root);

  function update(): void {
    const { tutor, names = [], ...state } = host.state();
    const warning = tutor?.version === host.version() ? tutor.warning : null;
    setSwitch(tutorSwitch, tutor?.on ?? false);
    reveal(tutorSwitch, !state.past, root);
    reveal(back, Boolean(state.past), root);
    setText(past, state.past ?? "");
    setText(failure, tutor?.failure ?? "");
    reveal(tutorWarning.element, Boolean(warning), root);
    tutorWarning.show(warning, tutor);

    seats.show(
      names.map((name, seat) => [`${seat}`, name]),
      `${state.seat ?? 0}`,
    );
    reveal(player, typeof state.seat === "number" && !warning, root);

    setText(message, state.message ?? "");
    progress.element.hidden = typeof state.progress !== "number";
    progress.show(state.progress === 0 ? "unknown" : (state.progress ?? null));
    reveal(blank, !state.review && !warning, root);
    reveal(review.element, Boolean(state.review) && !warning, root);
    if (state.review && !warning) review.show(state.review);
    else review.conceal();
  }

  host.onChange(update);
  update();
};
