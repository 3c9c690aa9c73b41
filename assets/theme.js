// Light or dark. The page's head sets the first theme, so that a dark page never flashes white.
(function (app) {
  const root = document.documentElement.dataset;
  let followsSystem = !window.chosenTheme;

  app.callbacks.switchTheme = () => {
    root.bsTheme = root.bsTheme === "dark" ? "light" : "dark";
    followsSystem = false;
    try {
      localStorage.setItem("snakechain-theme", root.bsTheme);
    } catch {
      // Storage is off, so the choice lasts until the page is left.
    }
  };

  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", ({ matches }) => {
    if (followsSystem) root.bsTheme = matches ? "dark" : "light";
  });
})(window.snakechain);
