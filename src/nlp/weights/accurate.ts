import ranker from './accurate-ranker.json' with { type: 'json' };
import spans from './accurate.json' with { type: 'json' };

export default { spans, ranker };
