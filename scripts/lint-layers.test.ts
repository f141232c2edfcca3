import { expect, it } from 'vitest';
import { validateImport } from './lint-layers.js';

it.each([
  ['project/merge.ts', '../text/term.ts'],
  ['nlp/typing/head.ts', '../config.ts'],
  ['nlp/pipeline.ts', './preparation.ts'],
  ['nlp/encoder/node-runtime.ts', 'onnxruntime-node'],
  ['cli/commands/apply.ts', '../../nlp/pipeline.ts'],
  ['web/features/read/ReadScreen.tsx', '../../session/hooks.ts'],
])('allows %s to import %s', (importer, specifier) => {
  expect(validateImport(importer, specifier)).toBeUndefined();
});

it.each([
  ['text/term.ts', '../project/project.ts', '"text" may not import "project"'],
  ['nlp/spans/features.ts', '../typing/head.ts', '"spans" may not import "typing"'],
  ['nlp/typing/head.ts', '../pipeline.ts', '"typing" may not import "pipeline.ts"'],
  ['web/app/main.tsx', '../../cli/paths.ts', '"web" may not import "cli"'],
  ['cli/main.ts', '../../bench/data.ts', '"cli" may not import ".."'],
  ['web/session/session.ts', '../../nlp/typing/tagger.ts', 'only through nlp/pipeline.ts'],
  ['web/features/read/ReadScreen.tsx', './../review/review-store.ts', 'may not import the feature "review"'],
  ['web/ui/Chip.tsx', '../../project/project.ts', 'import only lib'],
  ['nlp/typing/head.ts', 'onnxruntime-node', 'Only nlp/encoder'],
])('forbids %s to import %s', (importer, specifier, message) => {
  expect(validateImport(importer, specifier)).toContain(message);
});
