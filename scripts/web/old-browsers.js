// Fails if anything that a television loads needs more than the browsers in .browserslistrc have.

import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import browserslist from "browserslist";
import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import stylelint from "stylelint";
import { TOO_NEW } from "./too-new.js";

const TEMPLATES = ["templates/television", "templates/lobby"];
// An old browser ignores these, and shows the page as well without them.
const HARMLESS = ["color-scheme", "cursor", "outline", "text-size-adjust"];
const OUR_OWN_NAMES = ["timeline"];
const here = import.meta.dirname;
const root = path.resolve(here, "../..");
const browsers = browserslist(null, { path: root });
const oldestChromium = Math.min(...browsers.filter((one) => one.startsWith("chrome ")).map((one) => one.split(" ")[1]));
const support = createRequire(import.meta.url)("@mdn/browser-compat-data");

const read = (file) => readFileSync(path.join(root, file), "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function loadedFiles() {
  const pages = TEMPLATES.flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true })
      .filter((name) => name.endsWith(".html"))
      .map((name) => read(path.join(folder, name))),
  );
  const files = new Set(matches(pages.join(), /static\(["'](.+?\.(?:css|js))["']\)/g).map((name) => `static/${name}`));
  for (const file of files) {
    for (const name of matches(read(file), /(?:from|import)[ (]+"(\..+?)"/g)) files.add(path.join(file, "..", name));
  }
  return [...files];
}

const features = (owner) => Object.entries(owner).filter(([, feature]) => feature.__compat);

function isOld({ __compat }) {
  const versions = [__compat.support.chrome].flat().map((one) => one.version_added);
  return versions.some((version) => version && parseInt(version.replace("≤", "")) <= oldestChromium);
}

// The linters cannot tell what an object is, so they miss `list.replaceChildren()`. This goes by the name alone.
function newMembers() {
  const { api, javascript } = support;
  const all = [...Object.values(api), ...Object.values(javascript.builtins)].flatMap(features);
  const allowed = new Set([...OUR_OWN_NAMES, ...all.filter(([, member]) => isOld(member)).map(([name]) => name)]);
  const { Array, String } = javascript.builtins;
  const used = [api.Node, api.Element, api.HTMLElement, api.Document, api.Animation, Array, String].flatMap(features);
  const names = new Set(used.map(([name]) => name).filter((name) => !allowed.has(name)));
  return [...names].map((property) => ({ property, message: `Chromium ${oldestChromium} does not have it.` }));
}

// They also miss a new keyword of an old property, as in `overflow: clip`.
function newKeywords() {
  const ofEach = features(support.css.properties).map(([property, keywords]) => [
    property,
    features(keywords).flatMap(([keyword, feature]) => (isOld(feature) ? [] : [keyword])),
  ]);
  return Object.fromEntries(ofEach.filter(([property]) => !HARMLESS.includes(property)));
}

const eslint = new ESLint({
  cwd: root,
  overrideConfigFile: true,
  overrideConfig: [
    compat.configs["flat/recommended"],
    esX.configs["flat/restrict-to-es2019"], // the last edition of the language that Chromium 79 has whole
    {
      settings: { browsers },
      rules: {
        "es-x/no-numeric-separators": "off",
        "no-restricted-properties": ["error", ...newMembers()],
      },
    },
  ],
});

const stylelintConfig = {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: browsers,
        allow: { features: HARMLESS.map((name) => `properties.${name}`), partialImplementation: true },
      },
    ],
    "declaration-property-value-disallowed-list": newKeywords(),
    "selector-not-notation": "simple", // the next one takes a `:not` of one selector for a list
    // This one knows of `gap` in a flex box, and of the container units.
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers, ignorePartialSupport: true, ignore: ["text-size-adjust", "css-not-sel-list"] },
    ],
  },
};

async function faultsIn(file, code) {
  if (file.endsWith(".css")) {
    const { results } = await stylelint.lint({ code, config: stylelintConfig, configBasedir: here });
    return results[0].warnings.map(({ line, text }) => `${file}:${line}: ${text}`);
  }
  const [result] = await eslint.lintText(code, { filePath: file });
  return result.messages.map(({ line, message }) => `${file}:${line}: ${message}`);
}

const files = loadedFiles();
const faults = files.length ? [] : ["Found nothing that a television loads."];
for (const file of files) faults.push(...(await faultsIn(file, read(file))));
for (const [file, samples] of Object.entries(TOO_NEW)) {
  for (const code of samples) if (!(await faultsIn(file, code)).length) faults.push(`The check lets through: ${code}`);
}
console.log(faults.join("\n") || `The ${files.length} files that a television loads suit ${browsers.length} browsers.`);
process.exitCode = faults.length ? 1 : 0;
