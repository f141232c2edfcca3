import type { Span } from '../../text/document.ts';

async function fetchSampleFile(fileName: string): Promise<File> {
  const response = await fetch(`sample/${fileName}`);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new File([await response.blob()], fileName);
}

/** Returns the sample's documents file and types file. */
export function fetchSampleFiles(): Promise<File[]> {
  return Promise.all(['issues.jsonl', 'types.json'].map(fetchSampleFile));
}

/** Returns the model-labelled mentions of each of the sample's documents. */
export async function fetchSampleGoldSpans(): Promise<Span[][]> {
  const lines = (await (await fetchSampleFile('answers.jsonl')).text()).trim().split('\n');
  return lines.map((line) =>
    (JSON.parse(line) as { spans: [number, number, string][] }).spans.map(([start, end, label]) => ({
      start,
      end,
      label,
    })),
  );
}
