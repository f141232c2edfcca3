/** Formats `exportedAt`, in milliseconds since the Unix epoch, in the user's time zone. */
export function describeLastExport(exportedAt: number | undefined): string {
  if (exportedAt === undefined) return 'Never exported';
  return `Last exported ${new Date(exportedAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })}`;
}
