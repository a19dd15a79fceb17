// Every browser test, in one process so that they share one browser. `tests/web/browser.rs` runs
// this, with the program's path in ALEATOR; `launch.js` has the other variables.

import { describe } from "node:test";
import "./scene.js";

// The longest come first.
const TOPICS =
  "crossing wandering hosting playing keeping studying editing threedice coaching learning sharing reaching fitting";

// A scene spends much of its time waiting, so two are played at once.
describe("the page", { concurrency: 2 }, async () => {
  for (const topic of TOPICS.split(" ")) await import(`./${topic}.js`);
});
