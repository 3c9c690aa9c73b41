// What this tab keeps across a reload. If the browser will not store it, it lasts until then.
(function (app) {
  const PREFIX = "snakechain-";
  const kept = new Map();

  app.session = {
    get(name) {
      try {
        return kept.get(name) ?? JSON.parse(sessionStorage.getItem(PREFIX + name));
      } catch {
        return null;
      }
    },
    set(name, value) {
      kept.set(name, value);
      try {
        sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
      } catch {
        // Storage is off, or full.
      }
    },
  };
})(window.snakechain);
