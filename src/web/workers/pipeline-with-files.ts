import type { MentionFormat } from '../../formats/exports/catalog.ts';
import { MENTION_WRITERS } from '../../formats/exports/mentions.ts';
import { createWarningCollector } from '../../formats/exports/warnings.ts';
import { createBlob } from '../../formats/record-file.ts';
import { writeTagger } from '../../formats/tagger/tagger-file.ts';
import { Pipeline, type PipelineTask, type PredictionSettings } from '../../nlp/pipeline.ts';
import type { ModelChoice } from '../../project/model.ts';

export interface ExportedFile {
  file: Blob;
  /** What the format could not represent, as sentences for the user. */
  warnings?: string[];
}

/** Serializes large results inside the worker, so that only a `Blob` crosses to the page. */
export class PipelineWithFiles extends Pipeline {
  async createMentionsFile(
    settings: PredictionSettings,
    format: MentionFormat,
    task: PipelineTask = {},
  ): Promise<ExportedFile> {
    const mentions = await this.tagCorpus(settings, task);
    const { warn, getMessages } = createWarningCollector();
    const chunks = MENTION_WRITERS[format](
      { documents: this.documents, mentions, supervision: settings },
      warn,
    );
    return { file: await createBlob(chunks, task.signal), warnings: getMessages() };
  }

  async createTaggerFile(
    settings: PredictionSettings,
    model: ModelChoice,
    task: PipelineTask = {},
  ): Promise<ExportedFile> {
    const chunks = writeTagger(await this.exportTagger(settings, model, task));
    // One blob per chunk, so that the vectors are never in this worker's memory twice.
    return { file: new Blob(Array.from(chunks, (bytes) => new Blob([bytes as Uint8Array<ArrayBuffer>]))) };
  }
}
