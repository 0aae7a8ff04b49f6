/**
 * Copies a widget's `_work` into the notebook's metadata, and hands back what is saved there.
 * golfwidget/widgets/saved_work.py is the other half, and explains why.
 */
import type { AnyModel } from "@anywidget/types";
import { keepPicture } from "./picture";

const KEY = "golfwidget";

/** Values by section and name. One is null while the student has done nothing. */
type Work = Record<string, Record<string, unknown> | undefined>;

/** As much of JupyterLab's notebook context as is used here. */
interface Context {
  isDisposed: boolean;
  ready: Promise<void>;
  model: { getMetadata?(key: string): unknown; setMetadata(key: string, value: unknown): void };
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** The work in a widget's notebook. Only JupyterLab and Notebook let a widget reach it. */
export class SavedWork {
  readonly context: Context | undefined;

  constructor(model: Pick<AnyModel, "widget_manager">) {
    this.context = (model.widget_manager as unknown as { context?: Context } | undefined)?.context;
  }

  get isAvailable(): boolean {
    return this.context?.isDisposed === false && !!this.context.model.getMetadata;
  }

  read(section: string, name: string): unknown {
    return this.all()[section]?.[name] ?? null;
  }

  write(section: string, name: string, value: unknown): void {
    if (!this.isAvailable || isSame(value, this.read(section, name))) return;
    const all = this.all();
    this.context?.model.setMetadata(KEY, { ...all, [section]: { ...all[section], [name]: value } });
  }

  private all(): Work {
    const work = this.isAvailable ? this.context?.model.getMetadata?.(KEY) : null;
    return (work ?? {}) as Work;
  }
}

/** The `initialize` of a `SavingWidget`. It runs even if the widget is out of view. */
export function keepWork({ model }: { model: AnyModel }): (() => void) | undefined {
  const saved = new SavedWork(model);
  let before: Work = {};
  const exchange = () => {
    const work = model.get("_work") as Work;
    const found: Work = {};
    for (const [section, pieces] of Object.entries(work)) {
      for (const [name, value] of Object.entries(pieces ?? {})) {
        const [earlier, kept] = [before[section]?.[name], saved.read(section, name)];
        const isNew = earlier === undefined;
        if (isNew && value === null) found[section] = { ...found[section], [name]: kept };
        else if (isNew ? kept === null : !isSame(value, earlier)) saved.write(section, name, value);
      }
    }
    before = work;
    if (Object.keys(found).length) {
      model.send({ type: "restore", work: saved.isAvailable ? found : null });
    }
  };
  void Promise.resolve(saved.context?.ready).then(() => {
    model.on("change:_work", exchange);
    exchange();
  });
  return keepPicture({ model });
}
