import js from '@eslint/js';
import globals from 'globals';

// Globals of the browser's that the scripts may use as their own names, and so must not use as globals.
const everyday = ['event', 'find', 'length', 'name', 'open', 'parent', 'top'];

export default [
  { ignores: ['out/', 'target/', 'tests/cases/', 'tests/fuzz/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  {
    files: ['templates/scripts/**'],
    languageOptions: { globals: globals.browser },
    rules: {
      // What src/site/pages/squeeze.rs relies on.
      semi: 'error',
      'no-shadow': ['error', { builtinGlobals: true, hoist: 'all', allow: everyday }],
      'no-restricted-globals': ['error', ...everyday],
    },
  },
  {
    // Golfed: it uses `with`, and every variable is a global.
    files: ['templates/tiny/**'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-undef': 'off', 'no-with': 'off' },
  },
  // These run in Node.js and in a browser.
  { files: ['tests/**', 'benches/**', 'npm/**', 'editors/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
