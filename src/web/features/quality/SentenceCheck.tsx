import type { ReactElement } from 'react';
import type { CheckedSentence } from '../../../project/spot-check.ts';
import { useSession, useTypeDisplays } from '../../session/hooks.ts';
import { HighlightedText } from '../../ui/HighlightedText.tsx';
import { UNTYPED_HUE } from '../../ui/type-color.ts';
import { createDigitShortcuts, DIGIT_SHORTCUT_COUNT, useShortcuts } from '../../ui/use-shortcuts.ts';

interface Props {
  sentences: CheckedSentence[];
  sentenceIndex: number;
  /** The full text of the sentence's document. */
  text: string;
  onNavigate: (sentenceIndex: number) => void;
}

export function SentenceCheck({ sentences, sentenceIndex, text, onNavigate }: Props): ReactElement {
  const { projectStore } = useSession();
  const types = useTypeDisplays();
  const sentence = sentences[sentenceIndex];
  const { mentions, missed: missedCount } = sentence;
  const updateSentence = (changes: Partial<CheckedSentence>): void =>
    projectStore.edit((project) => ({
      ...project,
      spotCheck: sentences.with(sentenceIndex, { ...sentence, ...changes }),
    }));
  const toggleWrong = (mentionIndex: number): void =>
    updateSentence({
      mentions: mentions.with(mentionIndex, {
        ...mentions[mentionIndex],
        wrong: !mentions[mentionIndex].wrong,
      }),
    });
  const adjustMissedCount = (delta: number): void =>
    updateSentence({ missed: Math.max(0, missedCount + delta) });

  function confirmAndAdvance(): void {
    if (!sentence.checked) updateSentence({ checked: true });
    onNavigate(sentenceIndex + 1);
  }

  useShortcuts({
    ...createDigitShortcuts([...mentions.keys()], toggleWrong),
    m: () => adjustMissedCount(1),
    'shift+m': () => adjustMissedCount(-1),
    arrowright: confirmAndAdvance,
    arrowleft: () => sentenceIndex > 0 && onNavigate(sentenceIndex - 1),
  });
  return (
    <div className="sentence-check">
      <h2 className="caption" aria-live="polite">
        Sentence {sentenceIndex + 1} of {sentences.length}
      </h2>
      <HighlightedText
        text={text}
        range={sentence}
        highlights={mentions.map((mention, mentionIndex) => ({
          ...mention,
          mentionIndex,
          type: types.find(({ name }) => name === mention.label) ?? { name: mention.label, hue: UNTYPED_HUE },
          className: mention.wrong ? 'wrong' : '',
        }))}
        onPick={({ mentionIndex }) => toggleWrong(mentionIndex)}
      />
      <dl className="description-list">
        <dt>Which are wrong?</dt>
        <dd className="chips">
          {mentions.length === 0 && <span className="muted">Nothing is marked.</span>}
          {mentions.map(({ start, end, wrong }, i) => (
            <button key={i} className="small reject" aria-pressed={wrong} onClick={() => toggleWrong(i)}>
              {i < DIGIT_SHORTCUT_COUNT && <kbd aria-hidden>{i + 1}</kbd>} <bdi>{text.slice(start, end)}</bdi>
            </button>
          ))}
        </dd>
        <dt>How many are missed?</dt>
        <dd className="row wrap">
          <button
            className="small"
            aria-label="One fewer missed"
            disabled={missedCount === 0}
            onClick={() => adjustMissedCount(-1)}
          >
            −
          </button>
          <output aria-label="Missed">{missedCount}</output>
          <button className="small" aria-label="One more missed" onClick={() => adjustMissedCount(1)}>
            +
          </button>
          <kbd>M</kbd>
          <span className="muted">A mention with the wrong type or edges is both wrong and missed.</span>
        </dd>
      </dl>
      <div className="row">
        <button disabled={sentenceIndex === 0} onClick={() => onNavigate(sentenceIndex - 1)}>
          Back
        </button>
        <button className="primary" onClick={confirmAndAdvance}>
          Next sentence
        </button>
        <kbd>→</kbd>
      </div>
    </div>
  );
}
