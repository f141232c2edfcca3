/** The number of animation frames in which a virtualized text renders and measures its blocks, which shifts them. */
const LAYOUT_FRAME_COUNT = 12;

/** Calls `callback` immediately and in each of the next `LAYOUT_FRAME_COUNT` frames. Returns a function that cancels it. */
export function repeatDuringLayout(callback: () => void): () => void {
  let frameId = 0;
  function runFrame(remainingFrameCount: number): void {
    callback();
    if (remainingFrameCount > 0) frameId = requestAnimationFrame(() => runFrame(remainingFrameCount - 1));
  }
  runFrame(LAYOUT_FRAME_COUNT);
  return () => cancelAnimationFrame(frameId);
}
