import type { Project } from '../../project/project.ts';
import { getDocumentKey } from '../../text/document.ts';

const documents = [
  {
    id: 'notes.pdf',
    text: '😀 Vim hangs on Linux.\r\n東京 runs Nano 1.10.',
    meta: { team: 'ui', votes: 3 },
    spans: [{ start: 3, end: 6, label: 'editor' }],
    file: 'notes.pdf',
    pageStarts: [0, 24],
  },
  { id: 'r2', text: 'Emacs is fine.', meta: {}, spans: [] },
];
const [firstKey, secondKey] = documents.map(getDocumentKey);

/** The content of fixtures/project-3.seedbed. Every optional field is set. */
export const FULL_PROJECT: Project = {
  documents,
  types: [
    { id: 'e', name: 'editor', description: 'edits text', seeds: ['Vim'], hue: 150 },
    { id: 'v', name: 'version', description: '', seeds: [], patterns: ['\\d+\\.\\d+'] },
  ],
  decisions: [
    { term: 'Nano', typeId: 'e', answer: 'accept', round: 1 },
    { term: 'Linux', typeId: 'e', answer: 'reject', document: firstKey },
  ],
  groups: [['Vim', 'vi']],
  corrections: [{ document: secondKey, start: 0, end: 5, text: 'Emacs', typeId: 'e', answer: 'accept' }],
  testDocumentKeys: [secondKey],
  unreviewed: [{ term: 'Kate', typeId: 'e' }],
  ignored: ['fine'],
  skipped: ['hangs'],
  model: 'fast',
  rounds: 1,
  threshold: 0.35,
  spotCheck: [
    {
      document: firstKey,
      start: 0,
      end: 22,
      missed: 1,
      checked: true,
      mentions: [{ start: 3, end: 6, label: 'editor', wrong: false }],
    },
  ],
};
