/** How a widget's page talks to the kernel. The Python half is golfwidget/widgets/base.py. */
import type { AnyModel } from "@anywidget/types";
import type { Reply } from "./messages";

/** Given the reason if a request was refused, or else null and what Python returned. */
export type OnAnswer = (refusal: string | null, result: unknown) => void;

/** Asks for nothing but the state that may have been lost on its way to the page. */
interface Poll {
  type: "poll";
}

const PATIENCE_MS = 5000;
const POLL_MS = 150;

type Events = Pick<AnyModel, "on" | "off">;

/** Call `listener` at each of a model's events of one name, until `signal` aborts. */
export function listen(
  model: Events,
  event: string,
  signal: AbortSignal,
  listener: (value?: unknown) => void,
): void {
  // A function of its own, so that `off` removes no other use of the same listener.
  const heard = (value?: unknown) => listener(value);
  model.on(event, heard);
  signal.addEventListener("abort", () => model.off(event, heard));
}

/** Call `listener` whenever a trait changes, until `signal` aborts. */
export function watch(
  model: Events,
  trait: string,
  signal: AbortSignal,
  listener: () => void,
): void {
  listen(model, `change:${trait}`, signal, () => listener());
}

/**
 * Sends requests, and notices silence: after a restart a widget still looks alive.
 *
 * While the kernel is working for the widget and nothing arrives, it keeps asking, because Colab
 * delivers only what is sent in answer to the page.
 */
export class Link<Request extends object> {
  private readonly pending = new Map<string, OnAnswer>();
  private silence: number | undefined;
  private nextPoll: number | undefined;
  private isPolling = false;

  constructor(
    private readonly model: Pick<AnyModel, "get" | "on" | "off" | "send">,
    signal: AbortSignal,
    private readonly onSilence: (silent: boolean) => void,
  ) {
    listen(model, "msg:custom", signal, (message) => this.receive(message as Reply | null));
    for (const event of ["change", "change:_busy"])
      listen(model, event, signal, () => this.heard());
    // Jupyter's own word that the connection has changed, as it does on a restart.
    listen(model, "comm_live_update", signal, () => this.poll());
    signal.addEventListener("abort", () => {
      clearTimeout(this.silence);
      clearTimeout(this.nextPoll);
    });
    this.keepAsking();
  }

  /** `onAnswer` is called once the state that the request changed has arrived. */
  send(request: Request | Poll, onAnswer?: OnAnswer): void {
    // Every view of a widget hears every answer, so each picks out its own by ticket.
    const ticket = onAnswer ? Math.random().toString(36).slice(2) : null;
    if (ticket && onAnswer) this.pending.set(ticket, onAnswer);
    this.silence ??= setTimeout(() => this.onSilence(true), PATIENCE_MS);
    this.tell(request, ticket);
  }

  /** Send a request that nobody waits for, such as a greeting that later cells may hold up. */
  tell(request: Request | Poll, ticket: string | null = null): void {
    try {
      this.model.send({ ...request, ticket });
    } catch {
      // JupyterLab throws once the kernel that made the widget has gone.
      this.onSilence(true);
    }
  }

  private receive(reply: Reply | null): void {
    if (reply?.type !== "answer") return;
    this.isPolling = false;
    this.heard();
    this.pending.get(reply.ticket ?? "")?.(reply.refusal, reply.result);
    this.pending.delete(reply.ticket ?? "");
  }

  private heard(): void {
    clearTimeout(this.silence);
    this.silence = undefined;
    this.onSilence(false);
    this.keepAsking();
  }

  private keepAsking(): void {
    clearTimeout(this.nextPoll);
    // One poll at a time, or they would pile up behind a running cell.
    if (this.model.get("_busy") && !this.isPolling) {
      this.nextPoll = setTimeout(() => this.poll(), POLL_MS);
    }
  }

  private poll(): void {
    this.isPolling = true;
    this.send({ type: "poll" });
  }
}
