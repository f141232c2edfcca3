// Statistics of a document list. Each takes a pass over the corpus, so it is cached by the list's identity.
import { groupDocumentsByFile, type DocumentGroup } from '../../../project/document-files.ts';
import { measureCorpusSize, type CorpusSize } from '../../../project/limits.ts';
import type { Doc } from '../../../text/document.ts';

const sizeCache = new WeakMap<readonly Doc[], Promise<CorpusSize>>();
const groupCache = new WeakMap<readonly Doc[], Promise<DocumentGroup[]>>();

export function getCorpusSize(documents: readonly Doc[]): Promise<CorpusSize> {
  return sizeCache.getOrInsertComputed(documents, measureCorpusSize);
}

export function getDocumentGroups(documents: readonly Doc[]): Promise<DocumentGroup[]> {
  return groupCache.getOrInsertComputed(documents, groupDocumentsByFile);
}
