import type { StartupError } from './startup-errors.ts';

/** The magic number and version of the WebAssembly binary format. */
const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
/** A type section, with one function type that returns a 128-bit vector. */
const SIMD_TYPE_SECTION = [1, 5, 1, 96, 0, 1, 123];

const UPDATE_BROWSER_REMEDY = 'Use a current version of Chrome, Edge or Firefox.';

function canCompile(bytes: number[]): boolean {
  try {
    new WebAssembly.Module(Uint8Array.from(bytes));
    return true;
  } catch {
    return false;
  }
}

/** Returns the names of the recent JavaScript built-ins that the app calls and the browser lacks. */
function findMissingBuiltIns(): string[] {
  const typesByName = {
    'Map.prototype.getOrInsertComputed': typeof Map.prototype.getOrInsertComputed,
    'RegExp.escape': typeof RegExp.escape,
    Float16Array: typeof Float16Array,
    'Uint8Array.fromBase64': typeof Uint8Array.fromBase64,
    'Uint8Array.prototype.toHex': typeof Uint8Array.prototype.toHex,
  };
  return Object.entries(typesByName).flatMap(([name, type]) => (type === 'function' ? [] : [name]));
}

/** Returns an error for each requirement that the browser or the page's origin does not meet. */
export function checkBrowser(): StartupError[] {
  const hasWebAssembly = canCompile(EMPTY_MODULE);
  const missingBuiltIns = findMissingBuiltIns();
  const requirements: (StartupError & { isMet: boolean })[] = [
    {
      isMet: isSecureContext,
      cause:
        'This address uses plain HTTP. There the browser withholds service workers, Web Locks and its private file ' +
        'system, which Seedbed needs to keep your text on this device and your work safe.',
      remedy:
        'Ask for the site to be served over HTTPS, or serve its folder on your own computer and open it at ' +
        `http://localhost. In Chrome or Edge, an administrator can instead add ${location.origin} to the policy ` +
        'OverrideSecurityRestrictionsOnInsecureOrigin.',
    },
    {
      isMet: hasWebAssembly,
      cause: 'WebAssembly is missing or blocked, and the language model runs on it.',
      remedy: "Make an exception for this site in the browser's enhanced security or lockdown mode.",
    },
    {
      isMet: !hasWebAssembly || canCompile([...EMPTY_MODULE, ...SIMD_TYPE_SECTION]),
      cause: 'WebAssembly has no SIMD instructions here, and the language model needs them.',
      remedy: UPDATE_BROWSER_REMEDY,
    },
    {
      isMet: typeof Worker === 'function',
      cause: 'Web Workers are missing or blocked, and all reading and training happens in them.',
      remedy: 'Allow them for this site in any extension that blocks scripts.',
    },
    {
      isMet: !isSecureContext || navigator.locks !== undefined,
      cause: 'Web Locks are missing, which keep two tabs from overwriting each other.',
      remedy: UPDATE_BROWSER_REMEDY,
    },
    {
      isMet: CSS.supports('color', 'light-dark(red, red)'),
      cause: 'This browser is too old to draw the page: it lacks the CSS function light-dark().',
      remedy: UPDATE_BROWSER_REMEDY,
    },
    {
      isMet: missingBuiltIns.length === 0,
      cause: `This browser is too old to run Seedbed: its JavaScript lacks ${missingBuiltIns.join(', ')}.`,
      remedy: UPDATE_BROWSER_REMEDY,
    },
  ];
  return requirements.filter(({ isMet }) => !isMet);
}
