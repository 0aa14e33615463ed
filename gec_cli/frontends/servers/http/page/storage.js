// A browser may refuse storage, or have no room. The page then works without it.

export function recall(store, key, otherwise) {
  try {
    return JSON.parse(window[store].getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function keep(store, key, value) {
  try {
    window[store].removeItem(key);
    window[store].setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(`Not kept for a reload: ${error.message}`);
  }
}
