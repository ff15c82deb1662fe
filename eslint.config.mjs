import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

// The page has no build step, so these rules hold its source to what the oldest browsers can run.
const OLDEST = ["safari 15", "ios_saf 15.0", "chrome 94"];

export default [
  {
    files: ["**/*.js"],
    plugins: { compat, "es-x": es },
    languageOptions: { globals: globals.browser },
    settings: { browsers: OLDEST, "es-x": { aggressive: true } },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "compat/compat": "error",
      ...es.configs["flat/restrict-to-es2021"].rules,
      // Both browsers have the class fields of ES2022, but Safari lacks the lookbehind of ES2018.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // With no types to go by, these rules would take each array for an iterator.
      ...Object.fromEntries(
        Object.keys(es.rules)
          .filter((rule) => rule.startsWith("no-iterator-prototype-"))
          .map((rule) => [`es-x/${rule}`, "off"]),
      ),
      // The plugins cannot see these, because they are methods of an element.
      "no-restricted-properties": [
        "error",
        ...["showModal", "requestSubmit", "inert", "checkVisibility", "showPopover"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["**/too_old.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      // Both browsers date from 2021. A browser that lacks one of the exceptions only looks plainer.
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowProperties: ["accent-color", "color-scheme", "outline", "text-wrap", "user-select"],
          allowSelectors: ["focus-visible", "fullscreen"],
        },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "Rule:not(Atrule[name=supports] Rule) Dimension[unit=/^[sdl]v|^cq|lh$/]", message: "This unit is too new." },
      ],
    },
  },
];
