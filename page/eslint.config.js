import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: build elements with dom.js.",
}));

/** A folder imports only from the shared ones before it, and so no screen from another. */
const SHARED = ["base", "game", "storage", "board", "dialogs"];
const FOLDERS = [...SHARED, "play", "analyse", "review", "learn", "embed"];

const oneWay = FOLDERS.map((folder, index) => {
  const allowed = [...SHARED.slice(0, index).map((name) => `${name}/`), "vendor/", "backend.js"];
  const pattern = { regex: `^\\.\\./(?!${allowed.join("|")})`, message: "Imports go one way." };
  return {
    files: [`src/${folder}/*.js`],
    rules: { "no-restricted-imports": ["error", { patterns: [pattern] }] },
  };
});

export default [
{ ignores: ["src/vendor"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["src/**/*.js", "static/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markupSinks] },
  },
  ...oneWay,
  {
    files: ["src/start.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  {
    // Tests run in Node, and hand some functions to the browser.
    files: ["tests/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
