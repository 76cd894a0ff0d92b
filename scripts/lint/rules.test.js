// The linters refuse what the oldest browsers lack. Paths are relative to the top of the checkout.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";
import scriptRules from "./eslint.config.js";
import styleRules from "./stylelint.config.js";

const eslint = new ESLint({ overrideConfigFile: true, overrideConfig: scriptRules });

async function scriptFaults(code) {
  const [{ messages }] = await eslint.lintText(`export default (x) => [x, ${code}];`, { filePath: "games/static/x.js" });
  assert(!messages.some(({ fatal }) => fatal), code);
  return messages;
}

async function styleFaults(code) {
  const { results } = await stylelint.lint({ code, config: styleRules });
  assert(!results[0].warnings.some(({ rule }) => rule === "CssSyntaxError"), code);
  return results[0].warnings;
}

test("scripts", async () => {
  assert.deepEqual(await scriptFaults("x?.flatMap(String), x.replaceChildren(), class { #y() {} z = this.#y; }"), []);
  for (const code of [
    "x.toSorted()", "x.toReversed()", "x.with(0, 1)", "x.findLast(Boolean)", "x.at(-1)", "Object.hasOwn(x, 1)",
    "AbortSignal.timeout(1)", "structuredClone(x)", "crypto.randomUUID()", "x.checkVisibility()", "x.inert",
    "x.matches(':modal')", "/(?<=a)b/", "class { static {} }",
  ]) assert.notDeepEqual(await scriptFaults(code), [], code);
});

test("styles", async () => {
  assert.deepEqual(await styleFaults(":is(a, b) { inset: 0; aspect-ratio: 1; width: min(1vw, 2rem); }"), []);
  for (const code of [
    "a { height: 1cqh; }", "a { --size: min(1cqh, 2px); }", "a { height: 1dvh; }", "a:modal { top: 0; }",
    "a:has(b) { top: 0; }", "a { container-type: size; }", "a { translate: 1px; }", "a { overflow-wrap: anywhere; }",
    "a { color: color-mix(in srgb, red, blue); }", "a { b { top: 0; } }", "@layer a { b { top: 0; } }",
    "@media (width > 1px) { a { top: 0; } }",
  ]) assert.notDeepEqual(await styleFaults(code), [], code);
});
