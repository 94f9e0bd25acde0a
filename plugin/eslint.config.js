import js from "@eslint/js";
import globals from "globals";

const PARSES_HTML = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["plugin/common/**", "plugin/table/**"].map((folder) => `${folder}/*.js`),
    rules: {
      "no-restricted-properties": [
        "error",
        ...PARSES_HTML.map((property) => ({ property, message: "Build elements with h(), so that text stays text." })),
      ],
    },
  },
  {
    files: ["manifest/macros/*.js", "examples/*.js"],
    languageOptions: { globals: { holdTheLine: "readonly" } },
  },
];
