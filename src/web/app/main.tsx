// First, so that the style sheets that components import come later in the cascade.
import './styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { listenForDrops } from '../features/setup/drops.ts';
import { createQueryClient } from '../ui/use-debounced-query.ts';
import { App } from './App.tsx';
import { createApplication, type Application } from './application.ts';
import { ApplicationProvider } from './ApplicationProvider.tsx';
import { BROWSER_SERVICES } from './browser-services.ts';
import { startHashRouting } from './hash-routing.ts';
import { checkBrowser } from './hosting/browser-check.ts';
import { OfflineStore } from './hosting/offline-store.ts';
import { OfflineStatus } from './hosting/OfflineStatus.tsx';
import { showStartupErrors } from './hosting/startup-errors.ts';
import { setUpHosting } from './hosting/startup.ts';
import { IdleDetector } from './idle-detector.ts';
import { createThemeStore, syncDocumentTheme } from './theme.ts';

/** Starts the parts of `application` that use browser APIs. */
function startApplication({ session, imports, device }: Application): void {
  const { projectStore, workflow } = session;
  listenForDrops(imports);
  addEventListener('beforeunload', (event) => {
    if (projectStore.hasUnsavedChanges) event.preventDefault();
  });
  void projectStore.openLastProject();
  device.loadStoredSpeeds();
  startHashRouting(workflow);
}

async function main(): Promise<void> {
  const themeStore = createThemeStore();
  syncDocumentTheme(themeStore);
  // preflight.ts has already shown these errors.
  if (checkBrowser().length > 0) return;

  const application = createApplication(BROWSER_SERVICES);
  const idleDetector = new IdleDetector(application);
  idleDetector.start();
  const offline = new OfflineStore(() => idleDetector.waitUntilIdle());
  const hostingError = await setUpHosting(offline);
  if (hostingError) return showStartupErrors([hostingError]);

  startApplication(application);
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <ApplicationProvider application={application} queryClient={createQueryClient()}>
        <App themeStore={themeStore} />
      </ApplicationProvider>
      <OfflineStatus offline={offline} />
    </StrictMode>,
  );
}

void main();
