/** In code points, of up to 4 UTF-8 bytes each. File systems limit a name to 255 bytes. */
const MAX_NAME_LENGTH = 56;

/** Converts `text` to a base name that is valid on every operating system and cannot escape its directory. */
export function sanitizeFileName(text: string): string {
  const sanitized = text.normalize('NFC').replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '_');
  const name = [...sanitized.replace(/^[._]+/, '')].slice(0, MAX_NAME_LENGTH).join('') || 'unnamed';
  // Windows reserves these names for devices.
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name) ? `_${name}` : name;
}
