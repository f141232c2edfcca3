// Reverses typographic substitutions that would prevent terms from matching.

const SUPERSCRIPT_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Expands ligatures, and replaces Unicode and non-breaking hyphens with the ASCII hyphen. */
export function normalizeTypography(text: string): string {
  return text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/[\u2010\u2011]/g, '-');
}

/**
 * Formats the superscript `text` for appending to `precedingText`. An exponent uses superscript digits, so that 10⁶
 * does not become 106, and a footnote marker is separated from its word by a space.
 */
export function formatSuperscript(precedingText: string, text: string): string {
  const suffix = precedingText.slice(-6);
  if (/[\d⁻]$/.test(suffix) && /^[-−–]?\d*$/.test(text))
    return text.replace(/./g, (character) => SUPERSCRIPT_DIGITS[Number(character)] ?? '⁻');
  // After fewer than four letters, the superscript is an exponent or a charge, as in cm2.
  return /\p{L}{4}[.,;:]?$/u.test(suffix) && /^\d[\d,–-]*$/.test(text) ? ` ${text}` : text;
}
