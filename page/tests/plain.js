// Every test that needs no browser.

import "./building.js";
import "./formats.js";
import "./patches.js";
