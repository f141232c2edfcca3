export function createMemoryVectorStore() {
  const vectorsByKey = new Map();
  return {
    has: (key) => vectorsByKey.has(key),
    get: async (keys) => keys.map((key) => vectorsByKey.get(key)),
    put: async (entries) => entries.forEach((vectors, key) => vectorsByKey.set(key, vectors)),
  };
}
