import javascript from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  javascript.configs.recommended,
  // The type checker finds undefined names.
  { rules: { "eqeqeq": "error", "no-undef": "off", "no-var": "error", "prefer-const": "error", "semi": "error" } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["src/*.ts"] })),
  { files: ["src/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
