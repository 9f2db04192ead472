import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

// `npm run dev` serves the page, and passes the API on to a station that runs at its usual port.
const station = 'http://127.0.0.1:7420';

export default defineConfig({
  plugins: [svelte()],
  build: { chunkSizeWarningLimit: 2500, assetsInlineLimit: 0, license: { fileName: 'licenses.txt' } },
  worker: { format: 'es' },
  server: { host: '127.0.0.1', proxy: { '/api': { target: station, ws: true } } },
});
