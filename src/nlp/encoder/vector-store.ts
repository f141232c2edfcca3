/** A content-addressed store of packed vectors. A key is 32 hex digits, and always maps to the same vectors. */
export interface VectorStore {
  has: (key: string) => boolean;
  /** Returns `undefined` for each key that was never stored, or whose vectors were lost. */
  get: (keys: readonly string[]) => Promise<(Int8Array | undefined)[]>;
  /** A store that is full may discard all of `entries` without rejecting. */
  put: (entries: ReadonlyMap<string, Int8Array>) => Promise<void>;
}

/** A store that discards every write, for use without writable storage. */
export const NO_STORE: VectorStore = {
  has: () => false,
  get: async (keys) => keys.map(() => undefined),
  put: async () => undefined,
};
