import js from '@eslint/js';

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  { files: ['lib/**/*.js'], languageOptions: { sourceType: 'script', globals: { document: 'readonly' } } },
  { files: ['tests/**/*.mjs'], languageOptions: { globals: { document: 'readonly', process: 'readonly', URL: 'readonly' } } },
];
