import ranker from './fast-ranker.json' with { type: 'json' };
import spans from './fast.json' with { type: 'json' };

export default { spans, ranker };
