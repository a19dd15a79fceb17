// Starts the page, or says why it cannot start. It is written so that any browser can run it.

(function () {
  var script = /** @type {HTMLScriptElement} */ (document.currentScript);

  /** @param {string} reason */
  function giveUp(reason) {
    var banner = document.getElementById("failure");
    // Once the page has started, it reports its own troubles.
    if (!banner || !document.body.hasAttribute("inert")) return;
    document.body.removeAttribute("inert");
    document.body.className = "failed";
    banner.textContent = reason;
    banner.hidden = false;
  }

  /** @param {unknown} error */
  function fail(error) {
    var cause = error instanceof Error ? error.message : String(error);
    giveUp("The board cannot start: " + cause + ".");
  }

  function lack() {
    var files = /** @type {PerformanceResourceTiming[]} */ (
      performance.getEntriesByType("resource")
    );
    var missing = files.filter(function (file) {
      return file.responseStatus >= 400;
    });
    var unknown = "one of its files could not be loaded. Reloading the page may help";
    fail(missing.length ? "the site lacks its file " + missing[0].name : unknown);
  }

  // These came last of all that the page needs.
  var isFit =
    window.CSS &&
    CSS.supports("color", "light-dark(red, red)") &&
    CSS.supports("selector(:has(a))");
  if (!isFit) {
    var oldest = "Chrome or Edge 123, Firefox 121, Safari 17.5";
    return giveUp("This browser is too old for the board, which needs " + oldest + " or later.");
  }
  /** @param {HTMLLinkElement} link */
  function hasStyle(link) {
    try {
      return Boolean(link.sheet && link.sheet.cssRules.length);
    } catch (error) {
      // A browser may refuse to show the rules of a sheet that failed.
      return !error;
    }
  }

  function start() {
    if (![].every.call(document.querySelectorAll("link[rel=stylesheet]"), hasStyle)) return lack();
    var main = document.createElement("script");
    main.type = "module";
    main.src = script.src.replace(/start\.js$/, "main.js");
    main.onerror = lack;
    document.head.appendChild(main);
  }

  var headline = document.getElementById("headline");
  if (headline) headline.textContent = "Loading the engine…";
  addEventListener("load", start);
  addEventListener("error", function (event) {
    fail(event.error || event.message);
  });
  addEventListener("unhandledrejection", function (event) {
    fail(event.reason);
  });
})();
