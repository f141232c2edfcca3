import { Command } from 'commander';
import { getErrorMessage } from '../lib/errors.ts';
import { addModelsDirectoryOption } from './commands/models-directory-option.ts';
import { clearProgress, logMessage } from './io/progress-line.ts';

interface CommandModule {
  commandNames: string[];
  load: () => Promise<{ addCommands: (program: Command) => void }>;
}

/** In the order of the help text. */
const COMMAND_MODULES: CommandModule[] = [
  { commandNames: ['read'], load: () => import('./commands/read-command.ts') },
  {
    commandNames: ['expand', 'suggest', 'discover', 'type'],
    load: () => import('./commands/result-commands.ts'),
  },
  { commandNames: ['export', 'unpack'], load: () => import('./commands/project-commands.ts') },
  { commandNames: ['train', 'apply'], load: () => import('./commands/tagger-commands.ts') },
  { commandNames: ['setup', 'serve', 'zip'], load: () => import('./commands/app-commands.ts') },
];

/** To reduce start-up time, only one module is loaded if `firstArgument` names a command. Otherwise all are. */
async function createProgram(firstArgument: string): Promise<Command> {
  const program = new Command('seedbed').description(
    'Finds terms and typed mentions from a few seeds. Results are JSON Lines, and offsets count code points.',
  );
  addModelsDirectoryOption(program);
  const matchingModule = COMMAND_MODULES.find(({ commandNames }) => commandNames.includes(firstArgument));
  const modules = matchingModule ? [matchingModule] : COMMAND_MODULES;
  for (const module of await Promise.all(modules.map((module) => module.load()))) module.addCommands(program);
  return program;
}

const program = await createProgram(process.argv[2]);

// `npm run` starts in the package's directory, but relative paths refer to the directory where the user ran it.
if (process.env.npm_lifecycle_event === 'seedbed' && process.env.INIT_CWD)
  process.chdir(process.env.INIT_CWD);

// A consumer such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
  clearProgress();
} catch (error) {
  logMessage(getErrorMessage(error));
  process.exitCode = 1;
}
