/** The entry point of static/vega.js. Other modules import only its types: see load.ts. */
export { changeset } from "vega";
export { default as embed } from "vega-embed";
