import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
    { ignores: ["dist"] },
    js.configs.recommended,
    ...typescript.configs.strict,
    {
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
        rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
    },
];
