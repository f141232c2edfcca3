/** The privacy notice that is shown whenever a tagger is exported. */
export const TAGGER_NOTE =
  'A tagger holds your types and terms, and vectors, but no sentences. It also has a hash of each candidate phrase in your documents, so its holder can test whether a phrase occurs there.';
