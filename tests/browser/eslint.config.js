import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'prefer-const': 'error' },
  },
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
  {
    files: ['render/viewer/**'],
    rules: {
      'max-lines-per-function': ['error', { max: 60, skipComments: true }],
      // Names must reach the page only as text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
];
