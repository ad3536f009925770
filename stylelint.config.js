// Holds the styles to the browsers in package.json. Biome does all other linting.
// The plugin needs tslib without saying so, which is why package.json names it.
const ENHANCEMENTS = ["-webkit-tap-highlight-color", "accent-color", "resize"];
const features = ENHANCEMENTS.map((name) => `properties.${name}`);

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { allow: { features, partialImplementation: true, prefix: false } }],
    // What that plugin misses. The browser tests look for `gap` in flex containers.
    "max-nesting-depth": 0,
    "function-disallowed-list": ["light-dark"],
    "declaration-property-value-disallowed-list": { "overflow-wrap": ["anywhere"] },
  },
};
