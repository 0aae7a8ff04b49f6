/** The front end of `gw.Golf`. */
import type { RenderProps } from "@anywidget/types";
import { Table } from "./table";
import "./table.css";
import "./rails.css";
import "./overlays.css";
import "./scorecard.css";
import "./sheets.css";

export default {
  render({ model, el }: RenderProps) {
    const lifetime = new AbortController();
    const table = new Table(model, lifetime.signal);
    el.append(table.element);
    table.start();
    return () => {
      lifetime.abort();
      table.element.remove();
    };
  },
};
