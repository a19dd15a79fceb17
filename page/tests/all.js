// Every browser test, in one process so that they share one browser. `tests/web/browser.rs` runs
// this, with the program's path in ALEATOR; `launch.js` has the other variables.

import "./playing.js";
import "./keeping.js";
import "./studying.js";
import "./threedice.js";
import "./learning.js";
import "./sharing.js";
import "./reaching.js";
import "./fitting.js";
import "./hosting.js";
import "./wandering.js";
