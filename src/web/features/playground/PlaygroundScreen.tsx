import { useEffect, useMemo, type ReactElement } from 'react';
import type { Mention } from '../../../text/document.ts';
import { useProject } from '../../session/hooks.ts';
import { validateProject } from '../../session/supervision.ts';
import { getTypeDisplays, type TypeDisplay } from '../../session/type-displays.ts';
import { HighlightedText } from '../../ui/HighlightedText.tsx';
import { Messages } from '../../ui/Messages.tsx';
import { SegmentedControl } from '../../ui/SegmentedControl.tsx';
import { getIdentityKey, useDebouncedQuery } from '../../ui/use-debounced-query.ts';
import type { PlaygroundCorpus } from './playground-corpus.ts';
import { applyDraft, usePlayground, usePlaygroundStore, type CorpusSource } from './playground-store.ts';
import { TypeScores } from './TypeScores.tsx';

const MAX_TEXT_LENGTH = 20_000;
const PREVIEW_DEBOUNCE_MS = 80;
const SAMPLE_SOURCE_LABELS = { fast: 'Sample, fast model', accurate: 'Sample, accurate model' };

interface PredictionProps {
  title: string;
  note: string;
  text: string;
  mentions: Mention[];
  types: TypeDisplay[];
}

function Prediction({ title, note, text, mentions, types }: PredictionProps): ReactElement {
  const highlights = mentions.flatMap((mention) => {
    const type = types.find(({ name }) => name === mention.label);
    return type ? [{ ...mention, type, hint: `${type.name}, score ${mention.score.toFixed(2)}` }] : [];
  });
  return (
    <section className="card" aria-label={title}>
      <h2>
        {title} <span className="muted">{note}</span>
      </h2>
      {text.trim() ? (
        <HighlightedText text={text} highlights={highlights} />
      ) : (
        <p className="muted">Type some text above.</p>
      )}
    </section>
  );
}

function PlaygroundEditor({ corpus }: { corpus: PlaygroundCorpus }): ReactElement {
  const playgroundStore = usePlaygroundStore();
  const draft = usePlayground((state) => state.draft);
  const text = usePlayground((state) => state.text);
  const settings = useMemo(() => applyDraft(corpus, draft), [corpus, draft]);
  const types = getTypeDisplays(settings);
  // The result includes its `text`, so that the offsets of its mentions are never applied to newer text.
  const { data, isPending } = useDebouncedQuery(
    ['textPreview', getIdentityKey(settings), text],
    async () => ({ text, preview: await playgroundStore.previewText(corpus, settings, text) }),
    PREVIEW_DEBOUNCE_MS,
  );
  const previewedText = data?.text ?? text;
  return (
    <>
      <div className="stack">
        <textarea
          className="field"
          aria-label="Text to tag"
          dir="auto"
          rows={5}
          maxLength={MAX_TEXT_LENGTH}
          spellCheck={false}
          value={text}
          onChange={({ target }) => playgroundStore.setText(target.value)}
        />
        <div className="predictions" aria-busy={isPending}>
          <Prediction
            title="Closed"
            note="only the types with seeds"
            mentions={data?.preview?.closed ?? []}
            text={previewedText}
            types={types}
          />
          <Prediction
            title="Open"
            note="also those with only a name"
            mentions={data?.preview?.open ?? []}
            text={previewedText}
            types={types}
          />
        </div>
        <p className="muted hint">
          Try adding “city”, “person” or “weekday”. Here a name also reads the text’s phrases directly, as the
          corpus may have no term of its kind.
        </p>
      </div>
      <TypeScores
        corpus={corpus}
        typeDisplays={types}
        unreviewedTerms={data?.preview?.unreviewedTerms ?? {}}
      />
    </>
  );
}

export function PlaygroundScreen(): ReactElement {
  const playgroundStore = usePlaygroundStore();
  const { source, corpus, progress, errorMessage } = usePlayground((state) => state);
  const hasValidProject = useProject(
    ({ project, status }) => status === 'open' && validateProject(project).length === 0,
  );
  useEffect(() => {
    const { source: previousSource } = playgroundStore.store.getState();
    void playgroundStore.open(previousSource === 'project' ? 'fast' : previousSource);
    return () => playgroundStore.close();
  }, [playgroundStore]);
  return (
    <div className="page playground">
      <div className="row space-between wrap wide">
        <div>
          <h1>Playground</h1>
          <p className="muted">
            Type any text, add a type by its name, or hide a type’s seeds. Nothing here changes your project.
          </p>
        </div>
        <div className="row wrap">
          <SegmentedControl<string>
            label="Corpus and model"
            options={
              hasValidProject ? { ...SAMPLE_SOURCE_LABELS, project: 'Your project' } : SAMPLE_SOURCE_LABELS
            }
            value={source}
            onChange={(option) => void playgroundStore.open(option as CorpusSource)}
          />
          <button disabled={!corpus} onClick={() => playgroundStore.resetDraft()}>
            Reset
          </button>
        </div>
      </div>
      {errorMessage ? (
        <div className="stack wide">
          <Messages severity="error" messages={[errorMessage]} />
          <div className="row">
            <button onClick={() => void playgroundStore.open(source)}>Try again</button>
          </div>
        </div>
      ) : corpus ? (
        <PlaygroundEditor corpus={corpus} />
      ) : (
        <div className="card empty wide" role="status">
          <p>{progress?.label ?? 'Starting'}. The playground opens when the documents are read.</p>
          <progress aria-label="Progress" value={progress?.fraction} />
        </div>
      )}
    </div>
  );
}
