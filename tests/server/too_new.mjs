// Reads { "css": ..., "scripts": [...] }, and prints a JSON list of what in them the oldest supported browsers lack.
//
// It goes by MDN's compatibility data. A script's names are judged without their types, so a method passes if anything
// of that name is old enough.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse as parseScript } from "acorn";
import { full as walkScript } from "acorn-walk";
import { find, parse as parseCss, walk as walkCss } from "css-tree";

const FLOOR = { chrome: 87, safari: 15, safari_ios: 15 };
const SYNTAX = 2021; // the latest edition of JavaScript that all of those can parse
const UNITS = { "^[dsl]v": "viewport_percentage_units_dynamic", "^cq": "container_query_length_units" };

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const found = new Set();

function isTooNew(feature) {
  const lacks = ([browser, oldest]) =>
    ![feature.__compat.support[browser]].flat().some(each => {
      const isPlain = !(each.prefix || each.alternative_name || each.flags);
      const since = Number.parseFloat(`${each.version_added}`.replace("≤", ""));
      return isPlain && since <= oldest && !(Number.parseFloat(each.version_removed) <= oldest);
    });
  return Boolean(feature?.__compat) && Object.entries(FLOOR).some(lacks);
}

/** Notes the name if MDN knows features by it, and none of them is old enough. */
function judge(name, ...features) {
  const known = features.filter(feature => feature?.__compat);
  if (known.length && known.every(isTooNew)) found.add(name);
}

/** Every feature of this name, at any depth. */
function named(name, tree) {
  const branches = Object.entries(tree).filter(([key]) => key !== "__compat");
  return branches.flatMap(([key, branch]) => [...(key === name ? [branch] : []), ...named(name, branch)]);
}

function checkValue(property, value) {
  const feature = css.properties[property];
  walkCss(value, node => {
    const name = node.name?.toLowerCase();
    if (node.type === "Function") judge(`${name}()`, ...named(name, css.types));
    if (node.type === "Identifier") judge(`${property}: ${name}`, feature?.[name]);
    if (node.type === "Operator" && node.value === "/") judge(`${property}: /`, feature?.alt_text);
    if (node.type === "Dimension") {
      const group = Object.entries(UNITS).find(([start]) => node.unit.match(start))?.[1];
      judge(node.unit, css.types.length[group ?? node.unit]);
    }
  });
}

// A browser skips a declaration that it does not know, and uses the one before. With var() it finds out too late.
function hasFallback({ property, value }, item) {
  return item?.prev?.data.property === property && !find(value, node => node.name === "var");
}

function checkCss(text) {
  walkCss(parseCss(text, { parseCustomProperty: true }), function (node, item) {
    if (node.type === "Atrule") {
      if (node.name === "supports" && !find(node.prelude, part => part.name === "not")) return this.skip;
      judge(`@${node.name}`, css["at-rules"][node.name]);
    }
    if (node.type === "AtrulePrelude" && this.atrule.name === "supports") return this.skip;
    if (node.type === "FeatureRange") judge("a range in @media", css["at-rules"].media.range_syntax);
    if (node.type === "Rule" && this.rule) judge("a nested rule", css.selectors.nesting);
    if (node.type.startsWith("Pseudo")) judge(`:${node.name}`, css.selectors[node.name]);
    if (node.name === "not" && node.children?.first.children.size > 1) {
      judge(":not(a, b)", css.selectors.not.selector_list);
    }
    if (node.type === "Declaration" && !hasFallback(node, item)) {
      judge(node.property, css.properties[node.property]);
      checkValue(node.property, node.value);
    }
  });
}

function checkScript(text) {
  const owners = [...Object.values(api), ...Object.values(javascript.builtins)];
  const global = name => [api[name], api.Window[name], javascript.builtins[name]];
  walkScript(parseScript(text, { ecmaVersion: SYNTAX, sourceType: "module" }), node => {
    if (node.type === "NewExpression" || node.type === "CallExpression") {
      if (node.callee.name) judge(node.callee.name, ...global(node.callee.name));
    }
    if (node.type === "MemberExpression" && !node.computed) {
      const [owner, name] = [node.object.name ?? "", node.property.name];
      if (/^[A-Z]/.test(owner)) {
        judge(`${owner}.${name}`, api[owner]?.[`${name}_static`], javascript.builtins[owner]?.[name]);
      } else judge(`.${name}`, ...owners.map(each => each[name]));
    }
    const words = node.type === "TemplateElement" ? node.value.raw : node.type === "Literal" ? `${node.value}` : "";
    for (const [, name] of words.matchAll(/:([a-z-]+)/g)) judge(`:${name} in a script`, css.selectors[name]);
  });
}

const page = JSON.parse(readFileSync(0, "utf8"));
checkCss(page.css);
for (const script of page.scripts) {
  try {
    checkScript(script);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    found.add(`syntax after ${SYNTAX}`);
  }
}
console.log(JSON.stringify([...found].sort()));
