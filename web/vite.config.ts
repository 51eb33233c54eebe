import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  build: { outDir: '../build/studio', emptyOutDir: true, modulePreload: false },
  worker: { format: 'es' },
  server: { fs: { allow: ['..'] } },
  preview: { host: '127.0.0.1' },
});
