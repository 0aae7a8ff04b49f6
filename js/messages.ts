// Written by scripts/write_messages.py from golfwidget/widgets/base.py. Change it there.

/** The answer to any request, sent after the state that it changed. */
export interface Reply {
  type: "answer";
  ticket: string | null;
  refusal: string | null;
  result: unknown;
}
