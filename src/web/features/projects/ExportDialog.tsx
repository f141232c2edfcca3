import { useEffect, type ReactElement, type ReactNode } from 'react';
import {
  ANNOTATION_TOOL_FORMATS,
  HUMAN_READABLE_FORMATS,
  TERM_FORMATS,
  type FormatInfo,
  type MentionFormat,
} from '../../../formats/exports/catalog.ts';
import { TAGGER_NOTE } from '../../../formats/tagger/tagger-note.ts';
import { useProject, useSession } from '../../session/hooks.ts';
import { validateProject } from '../../session/supervision.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { describeLastExport } from './describe-last-export.ts';
import { ExportStatus } from './ExportStatus.tsx';
import { OpenFileButton } from './OpenFileButton.tsx';
import { useExportState } from './use-export-state.ts';

interface ExportButtonProps {
  title: string;
  description: string;
  isDisabled?: boolean;
  onExport: () => Promise<void>;
}

function ExportButton({ title, description, isDisabled, onExport }: ExportButtonProps): ReactElement {
  // Unlike `disabled`, `aria-disabled` keeps the focus on the button while its export runs.
  return (
    <button
      className="export-button"
      aria-disabled={isDisabled}
      onClick={() => isDisabled || void onExport()}
    >
      <strong>{title}</strong>
      <span className="muted">{description}</span>
    </button>
  );
}

function ExportSection({
  title,
  subtitle,
  children,
}: {
  title: string;
  subtitle?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <section className="export-section" aria-label={title}>
      <div className="row">
        <h3>{title}</h3>
        <span className="muted">{subtitle}</span>
      </div>
      <div className="export-buttons">{children}</div>
    </section>
  );
}

function renderFormatButtons<Format extends string>(
  formats: Record<Format, FormatInfo>,
  exportFormat: (format: NoInfer<Format>) => Promise<void>,
  isDisabled?: boolean,
): ReactElement[] {
  return (Object.keys(formats) as Format[]).map((format) => {
    const { title, description } = formats[format];
    return (
      <ExportButton
        key={format}
        title={title}
        description={description}
        isDisabled={isDisabled}
        onExport={() => exportFormat(format)}
      />
    );
  });
}

export function ExportDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { exporter } = useSession();
  const project = useProject((state) => state.project);
  const exportedAt = useProject((state) => state.exportedAt);
  const isWriting = useExportState(({ status }) => status === 'writing');
  useEffect(() => {
    if (exporter.store.getState().status !== 'writing') exporter.clearStatus();
  }, [exporter]);
  const [validationError] = validateProject(project);
  const isTaggingDisabled = isWriting || validationError !== undefined;
  const exportMentions = (format: MentionFormat): Promise<void> => exporter.exportMentions(format);
  return (
    <Dialog title="Export" className="export-dialog" onClose={onClose}>
      <div className="export-sections">
        <ExportSection title="Your work" subtitle={describeLastExport(exportedAt)}>
          <ExportButton
            title="Project file"
            description="Everything, as a backup or for another browser"
            onExport={() => exporter.exportProject()}
          />
          <ExportButton
            title="Decisions file"
            description="Your answers for a colleague, without the documents"
            onExport={() => exporter.exportDecisions()}
          />
          <OpenFileButton label="Merge a colleague’s decisions" extension=".jsonl" onSelect={onClose} />
        </ExportSection>
        <ExportSection title="Terms" subtitle="Marked as seed, accepted or unreviewed">
          {renderFormatButtons(TERM_FORMATS, (format) => exporter.exportTerms(format))}
        </ExportSection>
        <ExportSection
          title="Mentions, to read"
          subtitle={validationError ?? 'At the threshold on screen, and marked as reviewed or predicted'}
        >
          {renderFormatButtons(HUMAN_READABLE_FORMATS, exportMentions, isTaggingDisabled)}
        </ExportSection>
        <ExportSection title="Mentions, for other tools">
          {renderFormatButtons(ANNOTATION_TOOL_FORMATS, exportMentions, isTaggingDisabled)}
        </ExportSection>
        <ExportSection title="For new documents">
          <ExportButton
            title="Tagger"
            description={TAGGER_NOTE}
            isDisabled={isTaggingDisabled}
            onExport={() => exporter.exportTagger()}
          />
        </ExportSection>
      </div>
      <ExportStatus />
    </Dialog>
  );
}
