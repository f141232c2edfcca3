const OBJECT_URL_LIFETIME_MS = 60_000;

export function saveFile(fileName: string, file: Blob): void {
  const link = document.createElement('a');
  // With this MIME type, a browser neither appends an extension nor renders the file.
  link.href = URL.createObjectURL(file.slice(0, file.size, 'application/octet-stream'));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), OBJECT_URL_LIFETIME_MS);
}
