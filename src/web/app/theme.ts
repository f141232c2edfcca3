import { createStore, type StoreApi } from 'zustand';
import { persist } from 'zustand/middleware';

export interface ThemeState {
  theme: 'system' | 'light' | 'dark';
}

export type ThemeStore = StoreApi<ThemeState>;

/** Returns a store that is read from localStorage synchronously, and is written back on each change. */
export function createThemeStore(): ThemeStore {
  return createStore<ThemeState>()(
    persist((): ThemeState => ({ theme: 'system' }), { name: 'seedbed-theme' }),
  );
}

/** Sets the root element's `data-theme` attribute, immediately and after each change of `store`. */
export function syncDocumentTheme(store: ThemeStore): void {
  function applyTheme({ theme }: ThemeState): void {
    document.documentElement.dataset.theme = theme;
  }
  applyTheme(store.getState());
  store.subscribe(applyTheme);
}
