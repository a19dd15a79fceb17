// A test with a fresh browser profile. Any console error, such as a request that the
// page's policy forbids, fails it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { IS_FIREFOX, SITE, startBrowser, startHost, startServer } from "./launch.js";
import { Visitor } from "./visitor.js";

const browser = await startBrowser();
export const startPlace = SITE ? startHost : startServer;
export const shared = await startPlace();
after(() => Promise.all([browser.close(), shared.stop()]));

/** Drawing is most of the cost, and nobody is looking. Layout and clicks are as they would be. */
function spareDrawing() {
  new MutationObserver((_, observer) => {
    if (!document.documentElement) return;
    document.documentElement.style.opacity = "0";
    observer.disconnect();
  }).observe(document, { childList: true });
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * `body` gets a first visitor, and a function that opens another tab. The static build plays only
 * the `main` scenes, unless ALEATOR_EVERY_SCENE is set. `prepare` runs in each page before its own scripts.
 */
export function scene(name, body, { settings, main, prepare, ...options } = {}) {
  const playsAll = !IS_FIREFOX && (!SITE || process.env.ALEATOR_EVERY_SCENE);
  if (!main && !playsAll) return;
  test(name, async (t) => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 760 },
      ...(!IS_FIREFOX && { serviceWorkers: "block", reducedMotion: "reduce" }),
      ...options,
    });
    t.after(() => context.close());
    await context.addInitScript(
      (text) => location.protocol === "http:" && (localStorage["aleator.settings"] ??= text),
      JSON.stringify({ pace: "instant", sound: false, ...settings }),
    );
    if (!process.env.ALEATOR_SHOTS) await context.addInitScript(spareDrawing);
    if (prepare) await context.addInitScript(prepare);
    const visitors = [];
    const open = async (url = shared.url, starts = true) => {
      visitors.push(await Visitor.arrive(context, url, starts));
      return visitors.at(-1);
    };
    const faults = () => visitors.flatMap((visitor) => visitor.faults);
    try {
      await body(await open(), open, t);
    } finally {
      assert.deepEqual(faults(), []);
    }
  });
}
