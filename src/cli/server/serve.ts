import { createServer, type RequestListener, type Server } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { RESPONSE_HEADERS } from '../../hosting/policy.ts';
import { SERVICE_WORKER_FILE } from '../../hosting/site.ts';
import { assertAppIsBuilt, describeFiles, listModelFiles, readServiceWorker } from './site.ts';

/** Constant, because browser storage is scoped to an origin: on another port the user's projects are not visible. */
export const DEFAULT_PORT = 4719;

const MODELS_URL_PATH = '/models';

interface ServerOptions {
  /** Defaults to the `models` directory of the build. */
  modelsDirectory?: string;
  /** Sent with every response. Defaults to `RESPONSE_HEADERS`. */
  headers?: Record<string, string>;
}

async function createRequestListener(
  appDirectory: string,
  { modelsDirectory = join(appDirectory, MODELS_URL_PATH), headers = RESPONSE_HEADERS }: ServerOptions,
): Promise<RequestListener> {
  const modelPaths = await listModelFiles(modelsDirectory);
  const modelFiles = await describeFiles(modelPaths);
  const [serveAppFile, serveModelFile] = [appDirectory, modelsDirectory].map((directory) =>
    sirv(directory, { dev: true, etag: true }),
  );
  return (request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const [urlPath] = request.url!.split('?');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (urlPath === `/${SERVICE_WORKER_FILE}`) {
      readServiceWorker(modelFiles, appDirectory).then(
        (code) => response.writeHead(200, { 'Content-Type': 'text/javascript; charset=utf-8' }).end(code),
        () => response.writeHead(404).end(),
      );
    } else if (modelPaths.has(urlPath.slice(1))) {
      request.url = urlPath.slice(MODELS_URL_PATH.length);
      serveModelFile(request, response);
    } else {
      serveAppFile(request, response);
    }
  };
}

/** Serves the built app and the built-in models on the loopback interface. Resolves once the server is listening. */
export async function startServer(
  appDirectory: string,
  port: number,
  options: ServerOptions = {},
): Promise<Server> {
  assertAppIsBuilt(appDirectory);
  const server = createServer(await createRequestListener(appDirectory, options));
  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      const portInUseMessage = `Port ${port} is in use. If Seedbed is already running, open http://localhost:${port}/. Otherwise stop the program that uses the port.`;
      reject(error.code === 'EADDRINUSE' ? new Error(portInUseMessage) : error);
    });
    server.listen(port, '127.0.0.1', () => resolve(server));
  });
}
