import type { ModelName } from '../../../project/model.ts';

export const MODEL_TITLES: Record<ModelName, string> = { accurate: 'Accurate', fast: 'Fast' };
