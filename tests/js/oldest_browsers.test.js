// Holds the bundles to the oldest browsers that the README promises, by MDN's data.
// It goes by names alone, so a name counts only if everything that is called so is too new.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

const require = createRequire(import.meta.url);
const { api, css, javascript } = require("@mdn/browser-compat-data");
const OLDEST = require("../../scripts/oldest-browsers.json");
const BUNDLES = "gorbclub/static/bundles";
/** An iPhone's Safari lacks some things that a Mac's has. */
const BROWSERS = { ...OLDEST, safari_ios: OLDEST.safari };

const HARMLESS = [
  // A page does well without these.
  "cursor forced-color-adjust overscroll-behavior overscroll-behavior-x scrollbar-width text-wrap",
  "page break-before:column user-select:all",
  // These have a fallback under `@supports`.
  "container container-type overflow:clip overflow-x:clip",
  // These lack only in flex or block layout, and we use them in grids.
  "align-content:start place-self:end",
  // A script, or its library, looks for these before it uses them.
  "addRoutes fromHex moveBefore share toHex Uint8Array.fromHex vibrate wakeLock",
  "getNotifications getSubscription showNotification subscribe unsubscribe",
  "Notification.permission Notification.requestPermission",
].flatMap((names) => names.split(" "));

function isIn(feature, browser, allowsPrefix) {
  return [feature.__compat.support[browser] ?? []].flat().some((each) => {
    const since = Number.parseFloat(String(each.version_added).replace("≤", ""));
    const isPlain = !each.flags && !each.alternative_name && (allowsPrefix || !each.prefix);
    return isPlain && since <= BROWSERS[browser];
  });
}

const childrenOf = (group = {}) => Object.entries(group).filter(([, each]) => each.__compat);
const treeOf = (group) => childrenOf(group).flatMap((child) => [child, ...treeOf(child[1])]);

function byName(entries) {
  const index = new Map();
  for (const [key, feature] of entries) {
    const name = key.replace(/_static$/, "");
    index.set(name, [...(index.get(name) ?? []), feature]);
  }
  return index;
}

const globals = [api, javascript.builtins, javascript.builtins.Intl].flatMap(childrenOf);
const { length } = css.types;
const PATTERNS = {
  js: [
    [/\.(\w+)(?:\?\.)?\(/g, byName(globals.flatMap(([, each]) => childrenOf(each)))],
    [/\b(?:new|extends|instanceof) ([A-Z]\w+)/g, byName(globals)],
    [/\bnavigator\.(\w+)/g, byName(childrenOf(api.Navigator))],
    [
      /\b([A-Z]\w+\.\w+)/g,
      byName(globals.flatMap(([a, each]) => childrenOf(each).map(([b, it]) => [`${a}.${b}`, it]))),
    ],
  ],
  css: [
    [/[{;]([a-z][a-z-]+):/g, byName(childrenOf(css.properties))],
    [
      /[{;]([a-z-]+:[a-z-]+)(?=[;}])/g,
      byName(
        childrenOf(css.properties).flatMap(([property, each]) =>
          childrenOf(each).map(([value, it]) => [`${property}:${value}`, it]),
        ),
      ),
    ],
    [/:([a-z-]+)(?=[^;{}]*\{)/g, byName(childrenOf(css.selectors))],
    [/@([a-z-]+)/g, byName(childrenOf(css["at-rules"]))],
    [/[:, (]([a-z-]+)\((?=[^{}]*\})/g, byName(treeOf(css.types))],
    [/\d([a-z]+)\b/g, byName(childrenOf(length))],
    [
      /\d([dls]v)[hw]\b/g,
      byName(["dv", "lv", "sv"].map((unit) => [unit, length.viewport_percentage_units_dynamic])),
    ],
    [/\d(cq)[a-z]+/g, byName([["cq", length.container_query_length_units]])],
  ],
};
const PASSED_OVER = /\/\*[\s\S]*?\*\/|url\([^)]*\)|@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\}/g;

/** Whether a script has a method or a property of its own with this name. */
const defines = (script, name) =>
  new RegExp(`[{};, ]${name}(?:[:=]|\\([^()]*\\)\\{)|this\\.${name}=`).test(script);

/** Returns each name in `text` that is too new, with the browsers that lack it. */
function tooNew(kind, text) {
  const used = kind === "css" ? text.replace(PASSED_OVER, "") : text;
  const found = {};
  for (const [pattern, features] of PATTERNS[kind]) {
    for (const name of new Set([...used.matchAll(pattern)].map((match) => match[1]))) {
      const isHarmless = HARMLESS.includes(name) || HARMLESS.includes(name.split(":")[0]);
      if (!features.has(name) || isHarmless || (kind === "js" && defines(used, name))) continue;
      const allowsPrefix = used.includes(`-webkit-${name}`);
      const lacking = Object.keys(BROWSERS).filter(
        (browser) => !features.get(name).some((each) => isIn(each, browser, allowsPrefix)),
      );
      if (lacking.length) found[name] = lacking.join(" ");
    }
  }
  return found;
}

for (const name of fs.readdirSync(BUNDLES)) {
  test(`${name} uses nothing that the oldest browsers lack`, () => {
    const text = fs.readFileSync(`${BUNDLES}/${name}`, "utf8");
    assert.deepEqual(tooNew(name.split(".").at(-1), text), {});
  });
}

test("the check tells what is too new", () => {
  const script = "a.toSorted();a.at(1);new CompressionStream;URL.canParse(a)";
  assert.deepEqual(Object.keys(tooNew("js", script)), [
    "toSorted",
    "canParse",
    "CompressionStream",
    "URL.canParse",
  ]);
  const styles = "a:has(b):user-valid{field-sizing:content;color:light-dark(red,blue);top:1cqw}";
  assert.deepEqual(Object.keys(tooNew("css", styles)), [
    "field-sizing",
    "field-sizing:content",
    "user-valid",
    "light-dark",
    "cq",
  ]);
  assert.deepEqual(tooNew("css", "@supports(width:1cqw){a{width:3cqw}}"), {});
});

test("the notice for old browsers is hidden from exactly the oldest that we promise", () => {
  const condition = "@supports selector(:has(a)) and (height: 1dvh)";
  assert.ok(fs.readFileSync("core/assets/old_browser.css", "utf8").includes(condition));
  const asked = [css.selectors.has, length.viewport_percentage_units_dynamic];
  for (const [browser, version] of Object.entries(BROWSERS)) {
    const since = asked.map((each) => [each.__compat.support[browser]].flat()[0].version_added);
    assert.equal(Math.max(...since), version);
  }
});

test("the README and the notice name the oldest browsers", () => {
  for (const file of ["README.md", "core/assets/old_browser.css"]) {
    const text = fs.readFileSync(file, "utf8").toLowerCase();
    for (const each of Object.entries(OLDEST)) assert.ok(text.includes(each.join(" ")), file);
  }
});
