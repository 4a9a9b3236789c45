// Run from the top of the checkout, as .ci/run does.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } } },
  { files: ["integration/**"], languageOptions: { globals: globals.node } },
];
