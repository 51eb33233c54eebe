import { defineConfig } from 'vite';

// Vite's library mode would fold the WebAssembly into the script, a third larger.
export default defineConfig({
  base: './',
  publicDir: 'package',
  build: {
    outDir: '../build/studio/module',
    emptyOutDir: true,
    rolldownOptions: {
      input: 'src/module/carom.ts',
      preserveEntrySignatures: 'strict',
      output: { entryFileNames: '[name].js', assetFileNames: '[name][extname]' },
    },
  },
});
