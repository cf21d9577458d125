import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { defineConfig } from "vite";

const LARGE_BYTES = 300_000;

/** Writes .gz and .br beside each text file, so that the server never compresses. */
const precompress = {
  name: "precompress",
  writeBundle({ dir }) {
    const assets = join(dir, "assets");
    for (const name of readdirSync(assets).filter((name) => /\.(js|css|svg)$/.test(name))) {
      const path = join(assets, name);
      const bytes = readFileSync(path);
      const params = { [constants.BROTLI_PARAM_QUALITY]: bytes.length > LARGE_BYTES ? 6 : 11 };
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
      writeFileSync(`${path}.br`, brotliCompressSync(bytes, { params }));
    }
  },
};

export default defineConfig({
  plugins: [precompress],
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
    license: { fileName: "assets/licences.txt" },
    rolldownOptions: { input: ["index.html", "docs.html"] },
  },
});
