const CLOSED_CLASSES = [
  'a an the this that these those each every either neither some any no all both few many much more most',
  'several such other others another same own enough less least',
  'i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers',
  'herself it its itself they them their theirs themselves who whom whose which what whatever',
  'someone something somebody anyone anything anybody everyone everything everybody nothing nobody none',
  'about above across after against along among around as at before behind below beside besides between',
  'beyond by despite down during except for from in inside into near of off on onto out outside over per',
  'since than through throughout to toward towards under unlike until up upon versus vs via with within without',
  'and but or nor so yet if because although though unless whereas whether while when whenever where',
  'wherever why how however therefore thus hence then else otherwise instead',
  'am is are was were be been being do does did doing have has had having can cannot could may might must',
  'shall should will would not',
  "'s 'm 're 've 'll 'd n't",
  'also again already always never ever even here there just now only often once quite rather really',
  'still too very almost etc e.g i.e',
];

const FUNCTION_WORDS = new Set(CLOSED_CLASSES.join(' ').split(' '));

/** Whether the lowercase `word` belongs to an English closed class, such as articles, pronouns or prepositions. */
export function isFunctionWord(word: string): boolean {
  return FUNCTION_WORDS.has(word) || word.endsWith("n't");
}
