/** Fetches Vega from the kernel, once per page. The Python half is golfwidget/display/widget.py. */
import type { AnyModel } from "@anywidget/types";
import type * as VegaModule from "./vega";

export type Vega = typeof VegaModule;
export type Channel = Pick<AnyModel, "on" | "off" | "send">;

const RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30_000;

/** Each widget runs its own copy of this module, so what they share lives on `globalThis`. */
interface VegaLoading {
  vega: Promise<Vega>;
  arrived: boolean;
  askedAt: number;
  deliver: (source: DataView<ArrayBuffer>) => void;
}

function startLoading(): VegaLoading {
  let deliver!: VegaLoading["deliver"];
  const source = new Promise<DataView<ArrayBuffer>>((resolve) => (deliver = resolve));
  const vega = source.then(async (bytes) => {
    const url = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
    try {
      return (await import(url)) as Vega;
    } finally {
      URL.revokeObjectURL(url);
    }
  });
  return { vega, deliver, arrived: false, askedAt: -Infinity };
}

/** Keeps asking until `signal` aborts: a kernel may be busy, and another widget's may be dead. */
export function loadVega(channel: Channel, signal: AbortSignal): Promise<Vega> {
  const shared = ((globalThis as { golfwidgetVega?: VegaLoading }).golfwidgetVega ??=
    startLoading());
  if (shared.arrived) return shared.vega;

  const receive = (message: { type?: unknown } | null, [source]: DataView[] = []) => {
    if (message?.type !== "vega" || !source) return;
    shared.arrived = true;
    shared.deliver(source as DataView<ArrayBuffer>);
  };
  const ask = (wait: number) => {
    if (shared.arrived || signal.aborted) {
      channel.off("msg:custom", receive);
      return;
    }
    if (performance.now() - shared.askedAt >= wait / 2) {
      shared.askedAt = performance.now();
      channel.send({ type: "vega" });
    }
    // Random waits stop a widget whose kernel is dead from always asking before a live one.
    setTimeout(ask, wait * (1 + Math.random()), Math.min(2 * wait, LONGEST_RETRY_MS));
  };
  channel.on("msg:custom", receive);
  ask(RETRY_MS);
  return shared.vega;
}
