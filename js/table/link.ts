/** The line to the kernel. After a restart a table still looks alive, so silence is noticed. */
import type { AnyModel } from "@anywidget/types";

interface Answer {
  type?: unknown;
  ticket?: string | null;
  refusal?: string | null;
}

const PATIENCE = 5000;

export class Link {
  private readonly pending = new Map<string, (refusal: string | null) => void>();
  private silence: number | undefined;
  private overdue: number | undefined;

  constructor(
    private readonly model: AnyModel,
    signal: AbortSignal,
    private readonly onSilence: (silent: boolean) => void,
  ) {
    const onMessage = ({ type, ticket, refusal }: Answer) => {
      if (type !== "answer") return;
      this.heard();
      this.pending.get(ticket ?? "")?.(refusal ?? null);
      this.pending.delete(ticket ?? "");
    };
    const ping = () => this.ping();
    model.on("msg:custom", onMessage);
    // Jupyter's own word that the connection has changed, as it does on a restart.
    model.on("comm_live_update", ping);
    signal.addEventListener("abort", () => {
      model.off("msg:custom", onMessage);
      model.off("comm_live_update", ping);
      clearTimeout(this.silence);
      clearTimeout(this.overdue);
    });
  }

  /** Send a message. `onAnswer` is given the reason if it was refused, else null. */
  send(message: Record<string, unknown>, onAnswer?: (refusal: string | null) => void): void {
    // Every view of a table hears every answer, so each picks out its own by ticket.
    const ticket = onAnswer ? Math.random().toString(36).slice(2) : null;
    if (ticket && onAnswer) this.pending.set(ticket, onAnswer);
    this.silence ??= setTimeout(() => this.onSilence(true), PATIENCE);
    this.transmit({ ...message, ticket });
  }

  /** Say that a game is on screen, for the Oracle to warm up. Later cells may delay the answer. */
  greet(): void {
    this.transmit({ to: "table", do: "hello" });
  }

  /** While a bot is due to move, ask now and then whether anyone is still there. */
  expectChange(expected: boolean): void {
    clearInterval(this.overdue);
    if (expected) this.overdue = setInterval(() => this.ping(), PATIENCE);
  }

  private transmit(message: Record<string, unknown>): void {
    try {
      this.model.send(message);
    } catch {
      this.onSilence(true);
    }
  }

  private ping(): void {
    if (this.silence === undefined) this.send({ to: "table", do: "ping" });
  }

  private heard(): void {
    clearTimeout(this.silence);
    this.silence = undefined;
    this.onSilence(false);
  }
}
