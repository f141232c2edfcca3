import { beforeAll, describe, expect, it } from 'vitest';
import { createMemoryVectorStore } from '../encoder/memory-store.fixture.ts';
import { createDocument, createTestPipeline, loadModel, SAMPLE_DOCUMENTS } from '../pipeline.fixture.ts';

// All of this text is model-written.
const LIBRARY = [
  'The backend is built with Spring and Hibernate.',
  'After upgrading Spring, the beans fail to load.',
  'We use spring for dependency injection.',
  'The Spring controller returns a 404.',
  'Our service runs on Spring with an embedded Tomcat.',
];
const SEASON = [
  'The office reopens in the spring, after the snow has gone.',
  'We plan to hire two more people next spring.',
  'Last spring the river flooded the village.',
  'The birds return every spring and leave in autumn.',
  'It was a cold and rainy spring.',
  'The course runs from early spring until summer.',
];
const types = [
  { id: 'l', name: 'library', description: '', seeds: ['React', 'Django', 'pandas', 'spring'] },
  { id: 'o', name: 'operating system', description: '', seeds: ['windows', 'macOS', 'Ubuntu'] },
];
const store = createMemoryVectorStore();

describe.each([
  ['only the listed sense', LIBRARY],
  ['both senses', [...LIBRARY, ...SEASON]],
])('in a corpus with %s', (_, added) => {
  let tagger;
  beforeAll(async () => {
    const documents = [...SAMPLE_DOCUMENTS, ...added.map((text) => createDocument(text))];
    const { train } = createTestPipeline({ documents, model: await loadModel('accurate'), store });
    tagger = await train({ types, decisions: [] });
  });

  it.each([
    ['We moved the API from Django to Spring last year.', ['Django', 'Spring']],
    ['The garden is full of flowers in spring and early summer.', []],
    ['Windows shows an error during the install.', ['Windows']],
    ['the installer crashes on windows but not on ubuntu', ['windows', 'ubuntu']],
    ['WINDOWS AND DJANGO DEVELOPER WANTED', ['WINDOWS', 'DJANGO']],
    ['She cleaned the windows of the house.', []],
  ])('disambiguates the seeds by their context in "%s"', async (text, expected) => {
    const [mentions] = await tagger.findMentions([createDocument(text)]);
    const seeds = mentions.filter(({ source }) => source === 'seed');
    expect(seeds.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
  });
});
