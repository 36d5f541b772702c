import js from '@eslint/js';

const inTests = ['Buffer', 'DataTransfer', 'DragEvent', 'File', 'MutationObserver', 'URL', 'URLSearchParams', 'document', 'fetch', 'getComputedStyle', 'process', 'window'];

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  // tsc knows the browser's names.
  { files: ['lib/**/*.js'], rules: { 'no-undef': 'off' } },
  { files: ['tests/**/*.mjs'], languageOptions: { globals: Object.fromEntries(inTests.map((name) => [name, 'readonly'])) } },
];
