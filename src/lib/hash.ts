import { sha256 } from '@noble/hashes/sha2.js';

/** Returns the first 128 bits of the SHA-256 of `content`, in hexadecimal. A string is hashed as UTF-8. */
export function computeDigest(content: string | Uint8Array): string {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return sha256(bytes).subarray(0, 16).toHex();
}

/** Returns the unsigned 32-bit FNV-1a hash of `text`, with a final avalanche step. For sampling and feature hashing. */
export function computeHash32(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 0;
}
