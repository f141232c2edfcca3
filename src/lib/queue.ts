/** Returns an enqueue function that runs tasks serially, in call order. A rejected task does not block later ones. */
export function createQueue(): <T>(task: () => Promise<T>) => Promise<T> {
  let lastTask: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = lastTask.then(task);
    lastTask = result.catch(() => undefined);
    return result;
  };
}
