import { PlaygroundStore } from '../features/playground/playground-store.ts';
import { ProjectFilesStore } from '../features/projects/project-files-store.ts';
import { ProjectListStore } from '../features/projects/project-list-store.ts';
import { ReadStore } from '../features/read/read-store.ts';
import { ReviewStore } from '../features/review/review-store.ts';
import { CustomModelsStore } from '../features/setup/custom-models-store.ts';
import { DeviceStore } from '../features/setup/device-store.ts';
import { ImportStore } from '../features/setup/import-store.ts';
import { createSession, type Session, type SessionServices } from '../session/session.ts';

/** The session and the store of each screen. */
export interface Application {
  session: Session;
  imports: ImportStore;
  device: DeviceStore;
  customModels: CustomModelsStore;
  projectList: ProjectListStore;
  projectFiles: ProjectFilesStore;
  review: ReviewStore;
  read: ReadStore;
  playground: PlaygroundStore;
}

/** Creates and connects the stores. No store subscribes to another itself, so the order of reactions is the one written here. */
export function createApplication(services: SessionServices): Application {
  const session = createSession(services, {
    onProjectChange({ id, project }, previous) {
      if (id !== previous.id) {
        imports.handleProjectSwitch();
        projectFiles.cancelMerge();
      }
      if (project.documents !== previous.project.documents) read.reset();
      review.handleProjectChange();
    },
    onUndoOrRedo: (before, after) => review.handleUndoOrRedo(before, after),
    onPipelineReset: () => review.handlePipelineReset(),
    onReviewOpened: () => review.start(),
  });
  const projectList = new ProjectListStore(session);
  const projectFiles = new ProjectFilesStore(session, projectList);
  const imports = new ImportStore(session, {
    createProject: (name, contents) => projectList.createProject(name, contents),
    openProjectOrDecisionsFile: (file) => projectFiles.openFile(file),
  });
  const device = new DeviceStore(session);
  const customModels = new CustomModelsStore(session);
  const review = new ReviewStore(session);
  const read = new ReadStore(session);
  const playground = new PlaygroundStore(session, services.startPipeline);

  // A speed measurement needs an idle processor. A foreground task stops it, and it suspends background work.
  session.scheduler.store.subscribe(({ activity }) => {
    if (activity.kind === 'working') device.stopMeasuring();
  });
  device.store.subscribe(({ measurement }) => session.background.setSuspended(measurement !== undefined));

  return { session, imports, device, customModels, projectList, projectFiles, review, read, playground };
}
