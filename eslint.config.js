// Checks that the scripts run in the browsers listed in package.json. Biome does all other linting.
import { createRequire } from "node:module";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const targets = browserslist().map((each) => each.replace("ios_saf", "safari_ios").split(" "));

function isSupported({ __compat: { support } }) {
  return targets.every(([browser, version]) =>
    [support[browser]].flat().some((entry) => {
      const since = parseFloat(`${entry.version_added}`.replace("≤", ""));
      return since <= parseFloat(version) && !entry.prefix && !entry.flags;
    }),
  );
}

// The compat plugin knows globals, but not methods such as `dialog.showModal()`. So we ban a member
// by name if it is too new in every interface that has it. One-word names are not banned, since our
// own objects use them too; `tsc` catches those of the language, such as `at`.
function newMembers() {
  const [old, recent, statics] = [new Set(), new Set(), []];
  for (const [object, members] of Object.entries({ ...api, ...javascript.builtins })) {
    for (const [name, member] of Object.entries(members)) {
      if (!member.__compat) continue;
      if (isSupported(member)) old.add(name.replace("_static", ""));
      else if (name.endsWith("_static")) statics.push({ object, property: name.slice(0, -7) });
      else if (!member.__compat.status?.experimental) recent.add(name);
    }
  }
  const names = [...recent].filter((name) => /[A-Z]/.test(name) && !old.has(name));
  return [...statics, ...names.map((property) => ({ property }))];
}

export default [
  {
    ...compat.configs["flat/recommended"],
    // No class fields, private names or top-level await. Safari 14 misreads even public fields.
    languageOptions: { ecmaVersion: 2021 },
    settings: { lintAllEsApis: true },
  },
  {
    rules: {
      "no-restricted-properties": ["error", ...newMembers()],
      "no-restricted-syntax": [
        "error",
        "ExportAllDeclaration[exported]",
        "NewExpression[callee.name=/.Node$/]",
        "Property[key.name=/^(date|time)Style$/]",
      ],
    },
  },
  { files: ["**/outdated.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
