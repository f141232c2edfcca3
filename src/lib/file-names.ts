// These functions take paths with forward slashes on every operating system.

/** Returns the lowercase extension of `path` with its leading dot, or an empty string. */
export function getExtension(path: string): string {
  return /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? '';
}

export function stripExtension(path: string): string {
  return path.slice(0, path.length - getExtension(path).length);
}

/** Returns the directory of `path` with its trailing slash, or an empty string. */
export function getDirectory(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/**
 * Whether `path` is, or is inside, a system or editor artifact: `.git`, `.DS_Store`, `__MACOSX`, an Office
 * lock file.
 */
export function isHiddenPath(path: string): boolean {
  return /(?:^|\/)(?:\.[^./]|~\$|__MACOSX(?:\/|$)|(?:Thumbs\.db|desktop\.ini)$)/.test(path);
}
