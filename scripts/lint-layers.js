// An oxlint plugin that enforces the import rules of src/. docs/development.md explains them.
import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE_DIRECTORY = resolve(import.meta.dirname, '..', 'src');

/**
 * For each directory, its entries in dependency order: an entry imports only itself and earlier ones. Entries in one inner
 * array do not import each other. An unlisted file or directory comes last.
 */
const LAYERS = {
  '': ['lib', 'hosting', 'text', 'project', 'nlp', 'formats', ['web', 'cli']],
  nlp: [
    'config.ts',
    'task.ts',
    'corpus',
    'encoder',
    'weights',
    'spans',
    'expansion',
    'typing',
    'inventory',
    'evaluation',
  ],
  web: ['ui', 'storage', 'workers', 'session', 'features', 'app'],
  cli: ['paths.ts', 'io', 'models', 'server', 'commands'],
};

const NLP_ENTRIES = [
  'pipeline.ts',
  'encoder/index.ts',
  'encoder/node.ts',
  'encoder/browser.ts',
  'encoder/convert.ts',
].map((path) => `nlp/${path}`);

const MODEL_LIBRARY = /^(@huggingface\/|@litertjs\/|onnxruntime-)/;

function getRank(layers, entry) {
  const rank = layers.findIndex((layer) => [layer].flat().includes(entry));
  return rank < 0 ? Infinity : rank;
}

/** `importer` and `target` are relative to src/. Returns why the import is forbidden, or undefined. */
function validateRelativeImport(importer, target) {
  const [importerParts, targetParts] = [importer.split('/'), target.split('/')];
  const depth = importerParts.findIndex((part, i) => part !== targetParts[i]);
  const parent = importerParts.slice(0, depth).join('/');
  const [from, to] = [importerParts[depth], targetParts[depth]];
  if (importer.startsWith('web/ui/') && !/^(lib|web\/ui)\//.test(target))
    return 'Widgets in web/ui import only lib. Pass what they need as props.';
  if (parent === 'web/features')
    return `The feature "${from}" may not import the feature "${to}". Connect them in web/app, or share through web/session.`;
  if (/^(web|cli)\//.test(importer) && target.startsWith('nlp/') && !NLP_ENTRIES.includes(target))
    return `web and cli reach nlp only through ${NLP_ENTRIES.join(', ')}.`;
  const layers = LAYERS[parent];
  if (!layers) return undefined;
  const [fromRank, toRank] = [getRank(layers, from), getRank(layers, to)];
  if (toRank < fromRank || (fromRank === Infinity && parent !== '')) return undefined;
  return `"${from}" may not import "${to}". The order in src/${parent} is: ${layers.flat().join(', ')}.`;
}

/** `importer` is relative to src/, and `specifier` is as written in it. Returns why the import is forbidden, or undefined. */
export function validateImport(importer, specifier) {
  if (MODEL_LIBRARY.test(specifier) && !importer.startsWith('nlp/encoder/'))
    return 'Only nlp/encoder imports the model libraries. Use the Encoder interface.';
  if (!specifier.startsWith('.')) return undefined;
  return validateRelativeImport(
    importer,
    toSourcePath(resolve(SOURCE_DIRECTORY, dirname(importer), specifier)),
  );
}

function toSourcePath(path) {
  return relative(SOURCE_DIRECTORY, path).replaceAll(sep, '/');
}

const layersRule = {
  create(context) {
    function checkImport({ source }) {
      const message =
        typeof source?.value === 'string' && validateImport(toSourcePath(context.filename), source.value);
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: checkImport,
      ImportExpression: checkImport,
      ExportNamedDeclaration: checkImport,
      ExportAllDeclaration: checkImport,
    };
  },
};

export default { meta: { name: 'seedbed' }, rules: { layers: layersRule } };
