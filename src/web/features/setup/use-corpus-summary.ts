import { useQuery } from '@tanstack/react-query';
import type { DocumentGroup } from '../../../project/document-files.ts';
import type { CorpusSize } from '../../../project/limits.ts';
import type { Doc } from '../../../text/document.ts';
import { useProject } from '../../session/hooks.ts';
import { getIdentityKey } from '../../ui/use-debounced-query.ts';
import { getCorpusSize, getDocumentGroups } from './corpus-summary.ts';

/** Returns undefined until `compute` has resolved for the current documents, never the result for earlier ones. */
function useDocumentsQuery<T>(
  queryName: string,
  compute: (documents: readonly Doc[]) => Promise<T>,
): T | undefined {
  const documents = useProject(({ project }) => project.documents);
  return useQuery({ queryKey: [queryName, getIdentityKey(documents)], queryFn: () => compute(documents) })
    .data;
}

export function useCorpusSize(): CorpusSize | undefined {
  return useDocumentsQuery('corpusSize', getCorpusSize);
}

export function useDocumentGroups(): DocumentGroup[] | undefined {
  return useDocumentsQuery('documentGroups', getDocumentGroups);
}
