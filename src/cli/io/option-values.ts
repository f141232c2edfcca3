import { InvalidArgumentError } from 'commander';
import { MIN_SCORE } from '../../text/document.ts';

export function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

export function parseThreshold(text: string): number {
  const value = Number(text);
  if (!(value >= MIN_SCORE && value <= 1))
    throw new InvalidArgumentError(`It must be a number from ${MIN_SCORE} to 1.`);
  return value;
}
