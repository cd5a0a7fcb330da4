/** Works out the answer for an object only once, and keeps it for as long as the object lives. */
export function onceForEach<Key extends object, Answer>(
  find: (key: Key) => Answer,
): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, find(key));
    return answers.get(key)!;
  };
}
