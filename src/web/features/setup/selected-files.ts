import type { SelectedFile } from '../../../formats/import-files.ts';
import { writeJsonLines } from '../../../formats/json-lines.ts';
import { isDecisionsFile } from '../../../formats/project/decisions-file.ts';
import { isProjectFile } from '../../../formats/project/project-file.ts';
import type { Doc } from '../../../text/document.ts';

/**
 * `path` starts with the selected directory, if there is one. A directory input provides it as `webkitRelativePath`.
 */
export function createSelectedFile(file: File, path = file.webkitRelativePath): SelectedFile {
  const [container, ...segments] = path.split('/');
  return segments.length > 0 ? { file, container, name: segments.join('/') } : { file, name: file.name };
}

/** Wraps pasted `text` in a file whose name none of `existingDocuments` has. */
export function createPastedFile(
  text: string,
  isDocumentPerLine: boolean,
  existingDocuments: readonly Doc[],
): File {
  const existingNames = new Set(existingDocuments.map(({ file }) => file));
  let stem = 'pasted';
  for (let suffix = 2; existingNames.has(`${stem}.txt`) || existingNames.has(`${stem}.jsonl`); suffix++)
    stem = `pasted-${suffix}`;
  if (!isDocumentPerLine) return new File([text], `${stem}.txt`);
  const records = text.split('\n').flatMap((line) => (line.trim() ? { text: line.trim() } : []));
  return new File([writeJsonLines(records)], `${stem}.jsonl`);
}

export async function isProjectOrDecisionsFile(file: File): Promise<boolean> {
  return isProjectFile(file) || isDecisionsFile(file);
}
