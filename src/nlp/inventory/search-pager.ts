import type { Doc, Mention } from '../../text/document.ts';
import { findPassage } from '../../text/sentence-finder.ts';
import type { SearchFilter, SearchHit, SearchPage } from './search-types.ts';
import { searchDocuments } from './search.ts';

export interface SearchRequest {
  filter: SearchFilter;
  /** Requests with the same id page through one result list, so that a correction does not shift later pages. */
  searchId: string;
  offset: number;
  count: number;
}

/** Keeps the results of the latest search, and returns them a page at a time. */
export class SearchPager {
  private readonly documents: readonly Doc[];
  private latest?: { searchId: string; hits: Promise<SearchHit[]> };

  constructor(documents: readonly Doc[]) {
    this.documents = documents;
  }

  async getPage(
    { filter, searchId, offset, count }: SearchRequest,
    getMentions: (documentIndex: number) => Mention[],
  ): Promise<SearchPage> {
    if (this.latest?.searchId !== searchId)
      this.latest = { searchId, hits: searchDocuments(this.documents, getMentions, filter) };
    const allHits = await this.latest.hits;
    const hits = allHits.slice(offset, offset + count);
    if (filter.isUncertaintyQueue)
      for (const hit of hits) hit.passage = await findPassage(this.documents[hit.index], hit.match!);
    return { hits, total: allHits.length };
  }
}
