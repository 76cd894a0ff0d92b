// What the browsers of .browserslistrc lack, by MDN's data.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };
// Properties are only looked for on these: elsewhere their names are those of our own data.
const PAGE = /^(Node|Element|HTMLElement|Document|Navigator)$/;

export const browsers = browserslist(undefined, { path: fileURLToPath(new URL(".", import.meta.url)) });

const everywhere = ({ support }) =>
  browsers.every((browser) => {
    const [name, version] = browser.split(" ");
    return [support[MDN_NAMES[name] ?? name]]
      .flat()
      .some((one) => !one.flags && !one.prefix && parseFloat(String(one.version_added).replace("≤", "")) <= parseFloat(version));
  });

const members = [api, javascript.builtins, javascript.builtins.Intl].flatMap(Object.entries).flatMap(([owner, features]) =>
  Object.entries(features)
    .filter(([key, { __compat }]) => /^[a-z][A-Za-z0-9]*(_static)?$/.test(key) && __compat?.status.standard_track)
    .map(([key, { __compat }]) => ({ owner, name: key.replace("_static", ""), isStatic: key.endsWith("_static"), old: everywhere(__compat) })),
);
const oldNames = new Set(members.filter(({ old }) => old).map(({ name }) => name));

/**
 * Entries for no-restricted-syntax. A linter cannot tell what `x` is in `x.findLast()`, and
 * eslint-plugin-compat lets it pass, so this refuses the names that nothing old enough has.
 */
export function tooNewMembers(allowed) {
  const fresh = members.filter(({ name }) => !oldNames.has(name) && !allowed.includes(name));
  const anyOf = (some) => `/^(${[...new Set(some.map(({ name }) => name))].join("|")})$/`;
  const statics = members.filter(({ isStatic, old, owner }) => isStatic && !old && !allowed.includes(owner));
  return [
    `CallExpression > MemberExpression.callee[computed=false][property.type="Identifier"][property.name=${anyOf(fresh)}]`,
    `:not(CallExpression) > MemberExpression[computed=false][property.type="Identifier"][property.name=${anyOf(fresh.filter(({ owner }) => PAGE.test(owner)))}]`,
    statics.map(({ owner, name }) => `MemberExpression[object.name="${owner}"][property.name="${name}"]`).join(),
    // Selectors, in the strings that hold them.
    "Literal[value=/:(modal|has\\(|focus-visible)/], TemplateElement[value.raw=/:(modal|has\\(|focus-visible)/]",
  ].map((selector) => ({ selector, message: `Too new for one of: ${browsers.join(", ")}.` }));
}
