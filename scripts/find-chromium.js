import { chromium } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Returns CHROMIUM_PATH if it is set. Otherwise returns the path of Playwright's Chromium or of a system browser. */
export function findChromium() {
  const { CHROMIUM_PATH, PATH = '', PROGRAMFILES = '' } = process.env;
  const candidatePaths = [
    chromium.executablePath(),
    ...PATH.split(delimiter).flatMap((directory) => EXECUTABLE_NAMES.map((name) => join(directory, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    join(PROGRAMFILES, 'Google', 'Chrome', 'Application', 'chrome.exe'),
  ];
  return CHROMIUM_PATH ?? candidatePaths.find((path) => existsSync(path));
}
