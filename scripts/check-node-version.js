// Importing this module exits on an unsupported version of Node. It and its importers must use only syntax and named
// imports that older versions have, or they fail before the check runs.
const MIN_NODE_VERSION = 26;

if (Number.parseInt(process.versions.node) < MIN_NODE_VERSION) {
  console.error(`Seedbed needs Node ${MIN_NODE_VERSION} or later, and this is ${process.versions.node}.`);
  process.exit(1);
}
