/**
 * Creates a function that appends a numeric suffix to `baseName` ("a", then "a_2") until it differs, ignoring case,
 * from `reservedNames` and from every name returned before.
 */
export function createNameDeduplicator(reservedNames: readonly string[] = []): (baseName: string) => string {
  const useCounts = new Map(reservedNames.map((name) => [name.toLowerCase(), 1]));
  return (baseName) => {
    let [name, count] = [baseName, useCounts.get(baseName.toLowerCase()) ?? 0];
    while (useCounts.has(name.toLowerCase())) name = `${baseName}_${++count}`;
    useCounts.set(name.toLowerCase(), 1).set(baseName.toLowerCase(), Math.max(1, count));
    return name;
  };
}
