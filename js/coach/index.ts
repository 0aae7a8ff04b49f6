/** The coach's panel and its tutor. The Python half is golfwidget/widgets/coach_panel.py. */
import { ProgressBar, reveal, Select } from "../chart/parts";
import { button, html, setSwitch, setText, toggle } from "../dom";
import type { MountPanel, PanelHost } from "../panel";
import "./coach.css";
import type { CoachRequest, CoachState, TellTutor } from "./messages";
import { bringIntoView, CommentCard, small } from "./parts";
import { Review } from "./review";

export const mountCoach: MountPanel = (element, host: PanelHost<CoachRequest, CoachState>) => {
  const tellTutor = (answer: TellTutor["answer"]) =>
    host.send({ type: "tutor", answer, version: host.version() });
  const goOn = (answer: TellTutor["answer"]) => () => {
    tellTutor(answer);
    bringIntoView(element.closest(".gw-table")?.querySelector(".gw-game"));
  };
  const takeBack = button("Take it back", goOn("take back"), { class: "gw-button gw-primary" });
  const tell = button("What’s better?", () => tellTutor("tell"));
  const card = new CommentCard(host);
  card.buttons.append(takeBack, button("Play on", goOn("play on")), tell);
  const tutorCard = html("div", { role: "group", "aria-label": "The tutor" }, card.element);

  const tutorSwitch = toggle("Tutor", (on) => tellTutor(on ? "on" : "off"));
  tutorSwitch.title = "Speak up after a costly move, and offer to take it back";
  const back = button("‹ Past games", () => host.send({ type: "past" }));
  const seats = new Select((seat) => host.send({ type: "seat", seat: Number(seat) }));
  const player = html("label", { class: "gw-coach-player" }, "Player", seats.element);
  const past = html("p", { class: "gw-small gw-coach-past" });
  const [note, message] = [small(), html("p")];
  const progress = new ProgressBar("Decisions reviewed");
  const status = html("div", {}, message, progress.element);
  const review = new Review(host, (step, value) => host.send({ type: "browse", step, value }));

  const root = html("div", { class: "gw-stack gw-coach", tabindex: -1 });
  root.append(html("div", { class: "gw-row" }, tutorSwitch, back, player));
  root.append(tutorCard, note, review.element, status, past);
  element.append(root);

  function update(): void {
    const { tutor, names = [], ...state } = host.state();
    const warning = tutor?.version === host.version() ? tutor.warning : null;
    setSwitch(tutorSwitch, tutor?.on ?? false);
    reveal(tutorSwitch, !state.past, root);
    reveal(back, Boolean(state.past), root);
    setText(past, state.past ?? "");

    reveal(tutorCard, Boolean(warning), root);
    takeBack.hidden = !tutor?.can_take_back;
    reveal(tell, !warning?.reason, card.element);
    setText(note, tutor?.note ?? "");
    if (card.show(warning)) bringIntoView(tutorCard);

    const offered = names.map((name, seat): [string, string] => [`${seat}`, name]);
    seats.show(offered, `${state.seat ?? 0}`);
    reveal(player, typeof state.seat === "number" && !warning, root);

    status.hidden = !state.message || Boolean(warning);
    status.className = state.review ? "gw-small" : "gw-blank";
    setText(message, state.message ?? "");
    progress.show(state.progress === 0 ? "unknown" : (state.progress ?? null));
    reveal(review.element, Boolean(state.review) && !warning, root);
    review.show(warning ? null : (state.review ?? null));
  }

  host.onChange(update);
  update();
};
