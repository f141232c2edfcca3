import type { ModelName } from '../../project/model.ts';

export interface CatalogEntry {
  repository: string;
  /** A commit hash. */
  revision: string;
  /** The number of encoder layers that run to produce word vectors. */
  exitLayer: number;
  /** The hex checksum of each file to download, by file name. */
  sha256: Record<string, string>;
}

export const MODEL_CATALOG: Record<ModelName, CatalogEntry> = {
  accurate: {
    repository: 'FacebookAI/roberta-base',
    revision: 'e2da8e2f811d1448a5b465c236feacd80ffbac7b',
    exitLayer: 5,
    sha256: {
      'config.json': 'ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9',
      'tokenizer.json': '847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e',
      'model.safetensors': '5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81',
    },
  },
  fast: {
    repository: 'sentence-transformers/all-MiniLM-L12-v2',
    revision: 'a50ef00143b4d5391434df20ae11632588ac25be',
    exitLayer: 5,
    sha256: {
      'config.json': 'bc451f333af67312ba0de5018ef1c9ba663cb18549443e568f0bd35262dc1c48',
      'tokenizer.json': 'be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037',
      'model.safetensors': 'd2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542',
    },
  },
};
