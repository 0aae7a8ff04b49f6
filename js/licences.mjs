// Minifying drops licence comments, so the notices of bundled packages are written out beside them.
import { readdir, readFile, writeFile } from "node:fs/promises";

async function notice(folder) {
  const { name, version, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const file = (await readdir(folder)).sort().find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? (await readFile(`${folder}/${file}`, "utf8")).trim() : "";
  return `${name} ${version} (${license})\n\n${text.replaceAll("\r\n", "\n")}\n`;
}

/** Write NAME.licences.txt for each bundle NAME.js, in esbuild's metafile, that holds a package. */
export async function writeLicences(metafile) {
  for (const [bundle, { inputs }] of Object.entries(metafile.outputs)) {
    const folders = Object.keys(inputs).flatMap(
      (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
    );
    if (folders.length === 0) continue;
    const notices = await Promise.all([...new Set(folders)].sort().map(notice));
    await writeFile(
      bundle.replace(/\.js$/, ".licences.txt"),
      notices.join(`\n${"-".repeat(80)}\n\n`),
    );
  }
}
