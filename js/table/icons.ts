import { svg } from "../dom";

const PATHS = {
  flag: "M6 18V2l10 4.2L6 10.5M2.5 18h7",
  undo: "M7.5 3.5 3.5 7.5l4 4M3.5 7.5H12a4.5 4.5 0 0 1 0 9H8",
  review: "M3 3v14h14M6.5 12.5l3.5-4 2.5 2.5L17 5.5",
  history: "M3 10a7 7 0 1 0 2.1-5L3 7M3 3v4h4M10 6.5V10l2.5 2",
  counter: "M4 16.5v-6M8 16.5v-13M12 16.5v-9M16 16.5v-4",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  help: "M10 2a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM7.7 8a2.3 2.3 0 1 1 3.5 2c-.8.5-1.2.9-1.2 1.7M10 14.3v.1",
  sliders:
    "M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  close: "M5 5l10 10M15 5 5 15",
  hint: "M7.5 14.5c0-2.5-3-3.2-3-6.5a5.5 5.5 0 0 1 11 0c0 3.3-3 4-3 6.5zM8.5 17.5h3",
  advice: "M10 2l2 6 6 2-6 2-2 6-2-6-6-2 6-2z",
  trophy:
    "M6 3h8v5a4 4 0 0 1-8 0zM6 4.5H3C3 8 4.5 9 6.2 9.2M14 4.5h3C17 8 15.5 9 13.8 9.2M10 12v4.5M6.5 17h7",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  return svg(
    "svg",
    { class: "gw-icon", viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
