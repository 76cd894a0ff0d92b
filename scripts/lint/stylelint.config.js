import { createRequire } from "node:module";
import { browsers } from "./browsers.js";

// A browser may ignore these, and the page is only plainer.
const harmless = [
  "at-rules.media.forced-colors",
  "properties.accent-color",
  "properties.-webkit-tap-highlight-color",
  "properties.appearance.auto",
  "properties.overscroll-behavior",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
  "selectors.backdrop",
  "selectors.backdrop.dialog",
  "selectors.focus-visible",
];

export default {
  plugins: [createRequire(import.meta.url).resolve("stylelint-browser-compat")],
  reportNeedlessDisables: true,
  rules: {
    // The plugin does not look at units, functions, ranges, nesting or most keywords.
    "unit-allowed-list": ["%", "ch", "deg", "em", "fr", "ms", "px", "rem", "s", "vh", "vmax", "vmin", "vw"],
    "function-allowed-list": [
      ...["attr", "calc", "clamp", "env", "max", "min", "minmax", "repeat", "rgb", "url", "var"],
      ...["brightness", "drop-shadow", "grayscale", "inset", "/^(rotate|scale|translate)[XY]?$/", "/(conic|linear|radial)-gradient$/"],
      ...["cubic-bezier", "polygon"],
    ],
    "declaration-property-value-disallowed-list": { "/^overflow/": ["anywhere", "clip"], "/^grid/": ["/subgrid/"] },
    "media-feature-range-notation": "prefix",
    "max-nesting-depth": 0,
    "plugin/browser-compat": [
      true,
      { browserslist: browsers, allow: { features: harmless, partialImplementation: true } },
    ],
  },
};
