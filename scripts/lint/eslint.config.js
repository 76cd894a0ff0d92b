// Paths are relative to the top of the checkout, where scripts/lint/run starts ESLint.
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";
import { browsers, tooNewMembers } from "./browsers.js";

// Supplied by site/dialog.js; also the names of functions of ours; read only where it exists.
const ALLOWED = ["showModal", "show", "when", "run", "userActivation"];
// Used only once Web Push has been found, which Safari has from 16.
const PUSH = ["Notification", "getSubscription", "subscribe", "unsubscribe", "requestPermission", "showNotification", "getNotifications", "setAppBadge", "openWindow"];
const TEXT_STAYS_TEXT = {
  selector:
    "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/], CallExpression[callee.property.name='insertAdjacentHTML']",
  message: "Build elements with html() of lib/dom.js.",
};
const ENDS_WITH_THE_PAGE = {
  selector:
    "CallExpression[arguments.length=2]:matches([callee.name='addEventListener'], [callee.object.name='document'][callee.property.name='addEventListener'])",
  message: "Pass the signal of lib/lifetime.js, or the listener outlives its game.",
};

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  esx.configs["flat/restrict-to-es2021"],
  {
    settings: { browsers },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      // Where the browsers differ from ES2021.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-class-static-fields": "off",
      "es-x/no-top-level-await": "off",
      "es-x/no-regexp-lookbehind-assertions": "error",
      eqeqeq: ["error", "smart"],
      "no-duplicate-imports": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Names that every window has, so that no-undef would miss a forgotten import or parameter.
      "no-restricted-globals": ["error", "event", "name", "status", "open", "close", "top", "length"],
      "no-restricted-syntax": ["error", TEXT_STAYS_TEXT, ...tooNewMembers(ALLOWED)],
    },
  },
  { files: ["**/static/**"], languageOptions: { globals: globals.browser } },
  { files: ["chinchon_site/static/openapi/**"], languageOptions: { globals: { SwaggerUIBundle: "readonly" } } },
  {
    files: ["**/notifications/*.js"],
    settings: { polyfills: ["navigator.setAppBadge"] },
    rules: { "no-restricted-syntax": ["error", TEXT_STAYS_TEXT, ...tooNewMembers([...ALLOWED, ...PUSH])] },
  },
  {
    files: ["games/static/table/**", "games/social/static/social/{table*,chat}.js"],
    rules: { "no-restricted-syntax": ["error", TEXT_STAYS_TEXT, ENDS_WITH_THE_PAGE, ...tooNewMembers(ALLOWED)] },
  },
  { files: ["**/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-var": "off" } },
  { files: ["templates/**"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
];
