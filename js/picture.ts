/**
 * Has JupyterLab and Notebook save a widget's latest picture in its place. Left to themselves they
 * save a reference, which is an error message once the kernel has gone.
 *
 * Only what goes to the file is changed, so the widget on the page is never made anew. Other hosts
 * keep the picture that came with the output. The Python half is golfwidget/display/widget.py.
 */
import type { AnyModel } from "@anywidget/types";
import { hearIfLate } from "./late";

const WIDGET = "application/vnd.jupyter.widget-view+json";
/** A picture is taken once a widget has been still for this long, or else on saving. */
const STILL_MS = 1000;
/** A busy kernel holds a save up for no longer than this. */
const PATIENCE_MS = 5000;

interface Picture {
  data: Record<string, unknown> & { [WIDGET]?: { model_id: string } };
  /** `key` names our widget, and `model` what its output showed: it, or a box around it. */
  metadata: Record<string, unknown> & { golfwidget?: { key: string; model?: string } };
}

/** As much of JupyterLab's notebook context, and of its widget manager, as is used here. */
interface Context {
  isDisposed: boolean;
  ready: Promise<void>;
  save(): Promise<void>;
  model: {
    dirty: boolean;
    toJSON(): { cells: { outputs?: Partial<Picture>[] }[] };
    cells: Iterable<{ outputs?: { length: number; get(index: number): Output } }>;
  };
}
type Output = Picture & { setData(picture: Partial<Picture>): void };
interface Manager {
  context?: Context & { golfwidgetPictures?: SavedPictures };
  has_model(id: string): boolean;
  get_model(id: string): Promise<{ get(name: string): unknown }>;
}

/** One notebook's pictures. Each widget runs its own copy of this module, so they share this. */
class SavedPictures {
  readonly pictures = new Map<string, Picture>();
  /** For each widget whose picture is out of date, how to get a new one. */
  readonly stale = new Map<string, () => Promise<void>>();
  /** The keys of our widgets inside each widget that is an output. */
  private readonly contents = new Map<string, string[]>();

  constructor(private readonly context: Context) {
    const { model } = context;
    const [save, toJSON] = [context.save.bind(context), model.toJSON.bind(model)];
    context.save = async () => {
      const fresh = Promise.allSettled([...this.stale.values()].map((take) => take()));
      await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
      this.stale.clear();
      return save();
    };
    model.toJSON = () => {
      const notebook = toJSON();
      const cells = notebook.cells.map((cell) =>
        cell.outputs
          ? { ...cell, outputs: cell.outputs.flatMap((one) => this.forFile(one)) }
          : cell,
      );
      return { ...notebook, cells };
    };
  }

  /** Bring back the outputs that were saved as pictures of a widget which is still running. */
  revive(key: string): void {
    const { model } = this.context;
    const { dirty } = model;
    for (const output of this.outputs()) {
      const mark = output.metadata.golfwidget;
      if (mark?.key !== key || mark.model === undefined || WIDGET in output.data) continue;
      const view = { version_major: 2, version_minor: 0, model_id: mark.model };
      output.setData({ data: { ...output.data, [WIDGET]: view } });
    }
    model.dirty = dirty;
  }

  /** Note what the outputs hold while their widgets can still be asked. */
  async noteContents(manager: Manager): Promise<void> {
    for (const output of this.outputs()) {
      const id = output.data[WIDGET]?.model_id;
      if (id && manager.has_model(id)) this.contents.set(id, await keysInside(manager, id));
    }
  }

  private *outputs(): Generator<Output> {
    for (const { outputs } of this.context.model.cells) {
      for (let index = 0; outputs && index < outputs.length; index++) yield outputs.get(index);
    }
  }

  private forFile(output: Partial<Picture>): Partial<Picture>[] {
    const { [WIDGET]: view, ...rest } = output.data ?? {};
    if (!view) return [output];
    const own = output.metadata?.golfwidget?.key;
    // A box's further pictures are revived as no widget at all, and are saved with the first.
    if (own && !view.model_id) return [];
    const keys = this.contents.get(view.model_id) ?? (own ? [own] : []);
    const pictures = keys.flatMap((key, index) => {
      const first = key === own ? { data: rest, metadata: output.metadata } : null;
      const picture = this.pictures.get(key) ?? first;
      const golfwidget = { key, model: index ? "" : view.model_id };
      return picture
        ? { ...output, ...picture, metadata: { ...picture.metadata, golfwidget } }
        : [];
    });
    return pictures.length ? pictures : [output];
  }
}

/** Look through boxes, and the output widgets that `interact` makes. */
async function keysInside(manager: Manager, id: string | undefined): Promise<string[]> {
  if (!id || !manager.has_model(id)) return [];
  const model = await manager.get_model(id);
  const key = model.get("_picture_key");
  if (typeof key === "string") return [key];
  const children = (model.get("children") ?? []) as { model_id?: string }[];
  const outputs = (model.get("outputs") ?? []) as Partial<Picture>[];
  const inner = [...children, ...outputs.map((output) => output.data?.[WIDGET])];
  return (await Promise.all(inner.map((one) => keysInside(manager, one?.model_id)))).flat();
}

/** A widget's `initialize`. */
export function keepPicture({ model }: { model: AnyModel }): (() => void) | undefined {
  void hearIfLate(model);
  const manager = model.widget_manager as unknown as Manager | undefined;
  const context = manager?.context;
  const key = model.get("_picture_key") as string | undefined;
  if (!manager || !key || typeof context?.save !== "function") return;
  const saved = (context.golfwidgetPictures ??= new SavedPictures(context));
  const answers: (() => void)[] = [];
  let timer: number | undefined;
  let taking: Promise<void> | null = null;

  const ask = async () => {
    clearTimeout(timer);
    await saved.noteContents(manager);
    await new Promise<void>((resolve) => {
      model.send({ type: "picture" });
      answers.push(resolve);
    });
  };
  const take = () => {
    // JupyterLab throws once the kernel has gone, and then the last picture has to do.
    const taken: Promise<void> = (taking ??= ask()
      .catch(() => undefined)
      .then(() => {
        if (taking === taken) saved.stale.delete(key);
      }));
    return taken;
  };
  const outdate = () => {
    taking = null;
    saved.stale.set(key, take);
    clearTimeout(timer);
    timer = setTimeout(take, STILL_MS);
  };
  model.on("change", () => {
    if (context.isDisposed) return;
    context.model.dirty = true;
    outdate();
  });
  model.on("msg:custom", ({ type, data, metadata }: Picture & { type: string }) => {
    if (type !== "picture" || context.isDisposed) return;
    saved.pictures.set(key, { data, metadata });
    // It has come too late for the save that asked for it.
    if (!saved.stale.has(key)) context.model.dirty = true;
    answers.shift()?.();
  });
  outdate();
  void context.ready.then(() => context.isDisposed || saved.revive(key));
  return () => {
    clearTimeout(timer);
    saved.stale.delete(key);
  };
}
