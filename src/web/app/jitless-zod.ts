// vite.config.ts aliases `zod` to this module. Without `jitless`, zod probes for `eval`, which violates the Content
// Security Policy.
import { config } from 'zod/v4';

config({ jitless: true });

export * from 'zod/v4';
