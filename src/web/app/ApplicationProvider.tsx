import { QueryClientProvider, type QueryClient } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { PlaygroundContext } from '../features/playground/playground-store.ts';
import { ProjectFilesContext } from '../features/projects/project-files-store.ts';
import { ProjectListContext } from '../features/projects/project-list-store.ts';
import { ReadContext } from '../features/read/read-store.ts';
import { ReviewContext } from '../features/review/review-store.ts';
import { CustomModelsContext } from '../features/setup/custom-models-store.ts';
import { DeviceContext } from '../features/setup/device-store.ts';
import { ImportContext } from '../features/setup/import-store.ts';
import { SessionContext } from '../session/hooks.ts';
import type { Application } from './application.ts';

interface Props {
  application: Application;
  queryClient: QueryClient;
  children: ReactNode;
}

/** Provides `queryClient`, and the context of the session and of each store of `application`. */
export function ApplicationProvider({ application, queryClient, children }: Props): ReactElement {
  return (
    <QueryClientProvider client={queryClient}>
      <SessionContext value={application.session}>
        <ImportContext value={application.imports}>
          <DeviceContext value={application.device}>
            <CustomModelsContext value={application.customModels}>
              <ProjectListContext value={application.projectList}>
                <ProjectFilesContext value={application.projectFiles}>
                  <ReviewContext value={application.review}>
                    <ReadContext value={application.read}>
                      <PlaygroundContext value={application.playground}>{children}</PlaygroundContext>
                    </ReadContext>
                  </ReviewContext>
                </ProjectFilesContext>
              </ProjectListContext>
            </CustomModelsContext>
          </DeviceContext>
        </ImportContext>
      </SessionContext>
    </QueryClientProvider>
  );
}
