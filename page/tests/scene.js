// A test with a fresh browser profile. Any console error, or request to another host, fails it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startChromium, startServer } from "./launch.js";
import { Visitor } from "./visitor.js";

const browser = await startChromium();
const shared = await startServer();
after(() => Promise.all([browser.close(), shared.stop()]));

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** `body` gets a first visitor, and a function that opens another tab. */
export function scene(name, body, { settings, ...options } = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 760 },
      ...options,
    });
    t.after(() => context.close());
    await context.addInitScript(
      (text) => (localStorage["aleator.settings"] ??= text),
      JSON.stringify({ pace: "instant", ...settings }),
    );
    const visitors = [];
    const open = async (url = shared.url) => {
      visitors.push(await Visitor.arrive(context, url));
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
