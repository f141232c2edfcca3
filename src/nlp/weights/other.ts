import ranker from './other-ranker.json' with { type: 'json' };
import spans from './other.json' with { type: 'json' };

export default { spans, ranker };
