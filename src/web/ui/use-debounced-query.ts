import { keepPreviousData, QueryClient, skipToken, useQuery } from '@tanstack/react-query';

/** Queries go to workers, not to a network, and their keys include everything that their results depend on. */
export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        networkMode: 'always',
        retry: false,
        staleTime: Infinity,
        gcTime: 0,
        structuralSharing: false,
      },
    },
  });
}

const identityKeys = new WeakMap<object, string>();

/** Returns a query key part for the identity of an immutable object that is too large to serialize. */
export function getIdentityKey(value: object | undefined): string | undefined {
  return value && identityKeys.getOrInsertComputed(value, () => crypto.randomUUID());
}

export interface QueryResult<T> {
  /** The previous key's data stays until that of the current key arrives. */
  data?: T;
  /** Whether the current key's data has yet to arrive. */
  isPending: boolean;
}

/**
 * Runs `queryFn` once `queryKey` has been unchanged for `delayMs`. Its signal is aborted when the key changes or the
 * component unmounts. Without `queryFn` there is no data. A rejection is thrown to the nearest error boundary.
 */
export function useDebouncedQuery<T>(
  queryKey: readonly unknown[],
  queryFn: ((signal: AbortSignal) => Promise<T | undefined>) | undefined,
  delayMs = 0,
): QueryResult<T> {
  const { data, isPending, isPlaceholderData } = useQuery({
    queryKey: [...queryKey, queryFn !== undefined],
    queryFn: queryFn
      ? async ({ signal }) => {
          // Even a delay of 0 lets an immediate unmount abort the query before it is sent.
          await new Promise((resolve) => setTimeout(resolve, delayMs));
          signal.throwIfAborted();
          // Wrapped, because the library rejects undefined as data.
          return { value: await queryFn(signal) };
        }
      : skipToken,
    placeholderData: keepPreviousData,
    throwOnError: true,
  });
  return {
    data: queryFn && data?.value,
    isPending: queryFn !== undefined && (isPending || isPlaceholderData),
  };
}
