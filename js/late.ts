/**
 * anywidget gives a widget's script two seconds to load, and after that drops all that the kernel
 * sends to it, for good. A slow laptop needs longer during Run All, and the widget looks alive.
 */
import type { AnyModel, RenderProps } from "@anywidget/types";
import { watch } from "./link";

/** As much of ipywidgets' model, and of its manager, as is used here. */
interface Model {
  _handle_comm_msg(this: Model, message: unknown): Promise<void>;
  comm: {
    on_msg(handler: (message: unknown) => Promise<void>): void;
    send(data: object, callbacks: object): void;
  };
}
interface Manager {
  get_model(id: string): Promise<Model>;
}

const NO_MESSAGE = { content: { data: {} } };

/** Do not await this in `initialize`: the answer comes only once that has returned. */
export async function hearIfLate(proxy: AnyModel): Promise<void> {
  try {
    const manager = proxy.widget_manager as unknown as Manager;
    const model = await manager.get_model(proxy.get("_comm_id") as string);
    await model._handle_comm_msg(NO_MESSAGE).catch(() => {
      const plain = Object.getPrototypeOf(Object.getPrototypeOf(model)) as Model;
      model.comm.on_msg((message) => plain._handle_comm_msg.call(model, message));
      model.comm.send({ method: "request_state" }, {});
    });
  } catch {
    // A host without ipywidgets' manager has no such limit.
  }
}

/**
 * A widget's `render`, which calls `mount` once `trait` holds the first state. That is sent just
 * after the widget itself, so it may be late too. The view lasts until `signal` aborts.
 */
export const renderWith =
  (trait: string, mount: (model: AnyModel, signal: AbortSignal, output: HTMLElement) => unknown) =>
  ({ model, el }: RenderProps): (() => void) => {
    const [waiting, lifetime] = [new AbortController(), new AbortController()];
    const mountIfReady = () => {
      if (Object.keys(model.get(trait) as object).length === 0) return;
      waiting.abort();
      mount(model, lifetime.signal, el);
    };
    watch(model, trait, waiting.signal, mountIfReady);
    mountIfReady();
    return () => [waiting, lifetime].forEach((each) => each.abort());
  };
