// A browser that blocks storage throws on any access. The tab then forgets its project, and the database reports the cause.

const STORAGE_KEY = 'seedbed.project';

export function getTabProjectId(): string | null {
  try {
    return sessionStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

export function setTabProjectId(projectId: string): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, projectId);
  } catch {
    return;
  }
}
