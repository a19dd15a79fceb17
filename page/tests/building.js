// What `wasm/build` hands to Cargo, as a stand-in for it tells. This needs no browser and no Rust.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

test("a user's own flags leave the build its SIMD and its stack", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "aleator-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const standIns = {
    rustc: "echo /",
    cargo: 'echo "${CARGO_ENCODED_RUSTFLAGS-$RUSTFLAGS}"; exit 1',
  };
  for (const [name, script] of Object.entries(standIns)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const build = fileURLToPath(new URL("../../wasm/build", import.meta.url));
  const ours = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"];
  for (const [name, value, separator] of [
    ["RUSTFLAGS", "-Dwarnings", " "],
    ["RUSTFLAGS", "", " "],
    ["CARGO_ENCODED_RUSTFLAGS", "-Dwarnings", "\x1f"],
  ]) {
    const env = { PATH: `${folder}:${process.env.PATH}`, [name]: value };
    const { stdout } = spawnSync(build, [join(folder, "site")], { env, encoding: "utf8" });
    assert.deepEqual(stdout.trim().split(separator), [value, ...ours].filter(Boolean));
  }
});
