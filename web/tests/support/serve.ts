import { preview } from 'vite';

/** Serves the built site on a free port, from a sub-path that the build knows nothing of. */
export default async function serve() {
  const server = await preview({
    base: '/some/where/',
    appType: 'mpa',
    preview: { port: 0 },
    logLevel: 'warn',
  });
  process.env.STUDIO_URL = server.resolvedUrls?.local[0];
  return () => server.close();
}
