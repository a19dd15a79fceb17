// Every browser test, in one process so that they share one Chromium.
// `cargo test --test web -- --ignored` runs this, with the binary's path in ALEATOR.

import "./playing.js";
import "./keeping.js";
import "./studying.js";
import "./reaching.js";
