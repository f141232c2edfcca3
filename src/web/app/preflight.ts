// The page's first script. The build puts it at the start of the main bundle, so it costs no request, and it shows its
// errors even if a later module throws on an unsupported browser. It and its imports must not use what they test for.
import { checkBrowser } from './hosting/browser-check.ts';
import { showStartupErrors } from './hosting/startup-errors.ts';

const errors = checkBrowser();
if (errors.length > 0) showStartupErrors(errors);
