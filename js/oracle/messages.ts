// Written by scripts/write_messages.py from golfwidget/widgets/oracle_panel.py. Change it there.
import type { AdviceView } from "./view";

export type OracleStatus = "unavailable" | "idle" | "learning" | "thinking" | "ready" | "failed";

export type OracleRequest = AskOracle | Sharpen | SetAlwaysOn | ChangeSetting;

/** The whole panel, for one `version` of the table. */
export interface OracleState {
  version: number;
  status: OracleStatus;
  message: string;
  always_on: boolean;
  setting: Record<"by" | "opponents" | "you", Menu>;
  progress: number;
  can_sharpen: boolean;
  advice: AdviceView | null;
}

/** Asks for advice about one `version` of the table. */
export interface AskOracle {
  type: "ask";
  version: number;
}

/** Asks for more playouts. */
export interface Sharpen {
  type: "sharpen";
  version: number;
}

/** Switches advice at every decision on or off. */
export interface SetAlwaysOn {
  type: "always";
  on: boolean;
}

/** Picks a value from one of the menus. */
export interface ChangeSetting {
  type: "set";
  name: "by" | "opponents" | "you";
  value: string;
}

/** The chosen value, and each value on offer with its label. */
export interface Menu {
  value: string;
  offered: [string, string][];
}
