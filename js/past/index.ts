/** Past games. The Python half is golfwidget/widgets/past_games.py. */
import { Chart } from "../chart/chart";
import { ProgressBar, Select } from "../chart/parts";
import { showList, small } from "../coach/parts";
import { button, control, html, setChildren, setText } from "../dom";
import type { MountPanel, PanelHost } from "../panel";
import type { MatchRow, PairingRow, PastRequest, PastState } from "./messages";
import "./past.css";

type Host = PanelHost<PastRequest, PastState>;

const WINS = "In each finished match, the lower total wins.";
const NO_WINS = "Finish a match, and its wins and losses will be counted here.";
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function matchRow(match: MatchRow, host: Host): HTMLElement {
  const when = DATE.format(1000 * match.time);
  const refusal = html("p", { class: "gw-refusal", role: "alert" });
  const buttons = match.buttons.map((purpose) => {
    const open = () =>
      host.send({ type: "open", file: match.file, purpose }, (reason) => {
        setText(refusal, reason ?? "");
        if (reason === null && purpose === "Resume") host.close();
      });
    return control([purpose], open, { "aria-label": `${purpose}: ${match.result}, ${when}` });
  });
  const words = html("div", {}, html("b", {}, match.result), html("p", {}, match.totals));
  words.append(small([when, match.game].filter(Boolean).join(" · ")), refusal);
  const row = html("li", { "data-damaged": !match.game, title: match.file }, words);
  row.append(html("div", { class: "gw-past-actions" }, ...buttons));
  return row;
}

function pairingRow({ names, wins, ties }: PairingRow): HTMLElement {
  const shares = [wins[0], ties, wins[1]].map((count) => html("i", { style: `flex:${count}` }));
  return html(
    "li",
    {},
    html("span", {}, names[0]),
    html("b", {}, wins.join(" – "), ties > 0 && html("small", {}, ` (${ties} tied)`)),
    html("span", {}, names[1]),
    html("div", { class: "gw-past-shares" }, ...shares),
  );
}

/** One person's losses over all their matches, which Python works out only while this shows. */
class Progress {
  private readonly people = new Select((person) => {
    this.ask(person);
    this.show();
  });
  private readonly headline = html("b");
  private readonly status = small("Going over the matches, the latest first…");
  private readonly bar = new ProgressBar("Matches reviewed");
  private readonly chart: Chart;
  private readonly notes = html("div");
  readonly element = html("div", { class: "gw-stack" });
  private person: string | null = null;

  constructor(private readonly host: Host) {
    this.chart = new Chart(host.model, host.signal, { fill: true });
    this.people.element.ariaLabel = "Player";
    const head = html("div", { class: "gw-past-head" }, this.headline, this.people.element);
    this.element.append(head, this.chart.element, this.status, this.bar.element, this.notes);
  }

  show(): void {
    const { people = [], progress } = this.host.state();
    const wanted = this.element.hidden ? null : (this.person ?? people[0] ?? null);
    if (wanted !== this.person) this.ask(wanted);
    const view = progress?.person === wanted ? progress : null;
    this.people.show(
      people.map((name) => [name, name]),
      wanted ?? "",
    );
    this.status.hidden = this.bar.element.hidden = wanted === null || view?.done === 1;
    this.bar.show(view?.chart ? view.done : "unknown");
    setText(this.headline, view?.headline ?? "");
    setChildren(this.notes, ...(view?.notes ?? []).map((note) => small(note)));
    this.chart.element.hidden = !view?.chart;
    if (view?.chart) void this.chart.draw(view.chart);
    else this.chart.conceal();
  }

  private ask(person: string | null): void {
    this.person = person;
    this.host.send({ type: "progress", person });
  }
}

export const mountPast: MountPanel = (element, host: Host) => {
  const matches = html("ul", { class: "gw-past-matches" });
  const pairings = html("ul", { class: "gw-past-pairings" });
  const about = small();
  const progress = new Progress(host);
  const pages: [string, HTMLElement][] = [
    ["Matches", matches],
    ["Wins", html("div", { class: "gw-stack" }, about, pairings)],
    ["Progress", progress.element],
  ];
  let chosen = 0;
  const tabs = pages.map(([label], at) =>
    button(label, () => {
      chosen = at;
      update();
    }),
  );
  const bar = html("div", { class: "gw-segments gw-past-tabs" }, ...tabs);
  const message = html("p", { class: "gw-blank" });
  const root = html("div", { class: "gw-stack gw-past" }, bar, message);
  root.append(...pages.map(([, page]) => page));
  element.append(root);

  function update(): void {
    const state = host.state();
    bar.hidden = !state.matches?.length;
    setText(message, state.message ?? "");
    for (const [at, [, page]] of pages.entries()) page.hidden = at !== chosen || bar.hidden;
    tabs.forEach((tab, at) => (tab.ariaPressed = `${at === chosen}`));
    showList(matches, state.matches ?? [], (match) => matchRow(match, host));
    showList(pairings, state.pairings ?? [], pairingRow);
    setText(about, state.pairings?.length ? WINS : NO_WINS);
    progress.show();
  }

  host.onChange(update);
  update();
};
