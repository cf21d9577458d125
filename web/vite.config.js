import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { defineConfig } from "vite";

const LARGE_BYTES = 300_000;
const LICENCES = "assets/licences.txt";

/** Writes .gz and .br beside each text file, so that the server never compresses. */
const precompress = {
  name: "precompress",
  writeBundle({ dir }) {
    const assets = join(dir, "assets");
    for (const name of readdirSync(assets).filter((name) => /\.(js|css|svg|wasm)$/.test(name))) {
      const path = join(assets, name);
      const bytes = readFileSync(path);
      const params = { [constants.BROTLI_PARAM_QUALITY]: bytes.length > LARGE_BYTES ? 6 : 11 };
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
      writeFileSync(`${path}.br`, brotliCompressSync(bytes, { params }));
    }
  },
};

const read = (name) => readFileSync(join("node_modules", "stockfish.js", name));

/** `virtual:stockfish` is the address of the engine's worker, which names its own WebAssembly. */
const stockfish = {
  name: "stockfish",
  resolveId: (id) => (id === "virtual:stockfish" ? `\0${id}` : undefined),
  load(id) {
    if (id !== "\0virtual:stockfish") return undefined;
    const [wasm, script] = [read("stockfish.wasm"), read("stockfish.wasm.js").toString()];
    const hash = createHash("sha256").update(wasm).update(script).digest("hex").slice(0, 8);
    const emit = (ending, source) =>
      this.emitFile({ type: "asset", fileName: `assets/stockfish-${hash}.${ending}`, source });
    emit("wasm", wasm);
    emit("js", script.replace('"stockfish.wasm"', `"stockfish-${hash}.wasm"`));
    return `export default "/assets/stockfish-${hash}.js";`;
  },
  /** Vite lists only the packages that it bundles. */
  writeBundle({ dir }) {
    const { name, version, license } = JSON.parse(read("package.json"));
    const [credits] = read("stockfish.wasm.js").toString().split("*/");
    const entry = `## ${name} - ${version} (${license})\n\n${credits}*/\n\n${read("Copying.txt")}`;
    appendFileSync(join(dir, LICENCES), `\n${entry}`);
  },
};

export default defineConfig({
  plugins: [stockfish, precompress],
  logLevel: "warn",
  test: {
    environment: "happy-dom",
    include: ["tests/**/*.test.{ts,tsx}"],
    pool: "threads",
    testTimeout: 60_000,
  },
  build: {
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    modulePreload: { polyfill: false },
    license: { fileName: LICENCES },
    rolldownOptions: { input: ["index.html", "docs.html"] },
  },
});
