// Paths are relative to the top of the checkout, where scripts/lint/run starts ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-duplicate-imports": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Names that every window has, so that no-undef would miss a forgotten import or parameter.
      "no-restricted-globals": ["error", "event", "name", "status", "open", "close", "top", "length"],
      // Users' text stays text.
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/], CallExpression[callee.property.name='insertAdjacentHTML']",
          message: "Build elements with html() of lib/dom.js.",
        },
      ],
    },
  },
  { files: ["**/static/**"], languageOptions: { globals: globals.browser } },
  { files: ["chinchon_site/static/openapi/**"], languageOptions: { globals: { SwaggerUIBundle: "readonly" } } },
  { files: ["templates/**"], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
];
