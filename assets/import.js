// The Import page's requests.
(function (app) {
  const LARGEST_UPLOAD = 1_400_000; // characters: 1 MB, in base64

  app.callbacks.askToRead = (clicks, submits, file, filename, text, squares) => {
    const [{ prop_id: trigger } = {}] = window.dash_clientside.callback_context.triggered;
    if (trigger !== "import-upload.contents") return app.ask("import", { text, squares });
    if (!file) return;
    if (file.length > LARGEST_UPLOAD) app.flash("This file is past the limit of 1 MB.");
    else app.ask("import", { file, filename, squares });
    app.setProps("import-upload", { contents: null }); // so that the same file can be chosen again
  };

  app.callbacks.readingCame = (reply) => {
    if (app.answered("import", reply) && reply.changes) app.go(reply.changes, { fresh: true });
  };
})(window.snakechain);
