// Writes the cards as SVG text, for golfwidget/engine/picture.py to draw with where no script runs.
import { writeFile } from "node:fs/promises";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C", "": null };

/** As much of an element as js/dom.ts uses. */
class Tag extends Map {
  getAttribute = this.get;
  setAttribute = this.set;
  removeAttribute = this.delete;

  constructor(name) {
    super();
    this.name = name;
  }

  replaceChildren(...children) {
    this.inside = children.join("");
  }

  toString() {
    const start = [this.name, ...[...this].map(([name, value]) => `${name}='${value}'`)].join(" ");
    return this.inside ? `<${start}>${this.inside}</${this.name}>` : `<${start}/>`;
  }
}

export async function writeSprites(path) {
  const contents = 'export * from "./back"; export * from "./face"; export * from "./numbers";';
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: "js/cards" },
    bundle: true,
    write: false,
    globalName: "art",
  });
  const document = { createElementNS: (_, name) => new Tag(name) };
  const { back, compactFace, compactNumber } = runInNewContext(`${outputFiles[0].text}; art`, {
    document,
  });

  const sprites = { back: back().join(""), JK: compactFace("JK", null).join("") };
  for (const rank of RANKS) {
    for (const [sign, suit] of Object.entries(SUITS)) {
      sprites[rank + sign] = compactFace(rank, suit).join("");
    }
  }
  for (let number = -25; number <= 25; number++) {
    sprites[`#${number}`] = compactNumber(number).join("");
  }
  await writeFile(path, `${JSON.stringify(sprites, null, 1)}\n`);
}
