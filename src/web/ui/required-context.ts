import { createContext, use, type Context } from 'react';

/** Returns a context, and a hook that reads it and throws outside its provider. */
export function createRequiredContext<T>(name: string): [Context<T | undefined>, () => T] {
  const context = createContext<T | undefined>(undefined);
  function useRequiredContext(): T {
    const value = use(context);
    if (value === undefined) throw new Error(`The component has no ancestor that provides ${name}.`);
    return value;
  }
  return [context, useRequiredContext];
}
