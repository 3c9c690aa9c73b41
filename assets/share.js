// Things that leave the page: links, files, charts and printing.
(function (app) {
  const create = (tag, props) => Object.assign(document.createElement(tag), props);
  const plotOf = (chart) => document.querySelector(`#${app.pageOf(app.fields())}-${chart} .js-plotly-plot`);

  // The id of the item that was clicked; nothing if the menu has only been redrawn.
  function clicked() {
    const { triggered, triggered_id: id } = window.dash_clientside.callback_context;
    return triggered[0]?.value ? id : null;
  }

  async function copyLink() {
    await app.editsSaved();
    try {
      await navigator.clipboard.writeText(app.link());
    } catch {
      // Pages served over plain http have no clipboard API.
      const box = document.body.appendChild(create("textarea", { value: app.link() }));
      box.select();
      const copied = document.execCommand("copy");
      box.remove();
      if (!copied) return app.flash("Copy the link from the address bar: it holds everything.");
    }
    app.flash("Link copied.");
  }

  // A chart that leaves the page takes its title, rules and colour bar with it.
  function saveChart({ chart, format }) {
    const plot = plotOf(chart);
    const { data, layout } = JSON.parse(JSON.stringify({ data: plot.data, layout: plot.layout }));
    const isBoard = "columns" in layout.meta;
    Object.assign(layout, { title: { text: layout.meta.title, y: 0.955 }, paper_bgcolor: "#fff" });
    layout.margin = { l: isBoard ? 20 : 70, r: 20, t: 90, b: isBoard ? 20 : 55 };
    if (isBoard) {
      data.push(...structuredClone(plotOf(`${chart}-art`).data));
      layout.yaxis.scaleanchor = "x";
      data[0].showscale = layout.meta.painted;
    }
    const size = isBoard ? { width: 800, height: 800 } : { width: 900, height: 520 };
    const options = { format, filename: `${app.drawn().stem}-${chart}`, scale: format === "png" ? 2 : 1 };
    window.Plotly.downloadImage({ data, layout }, { ...options, ...size });
  }

  // The sheet takes the page's place on paper. It stays until the visitor next does anything,
  // since some browsers lay the page out again while their dialog is open.
  const removeSheet = () => document.getElementById("sheet")?.remove();

  async function printSheet(svg) {
    removeSheet();
    const src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
    const sheet = document.body.appendChild(create("img", { id: "sheet", src, alt: "" }));
    await sheet.decode();
    for (const event of ["pointerdown", "keydown"]) document.addEventListener(event, removeSheet, { once: true });
    if (sheet.isConnected) print();
  }

  app.watchers.push(removeSheet);
  app.actions.print = () => void app.editsSaved().then(() => app.ask("print", app.fragment()));

  Object.assign(app.callbacks, {
    copyLink: () => void copyLink(),
    saveChart: () => void (clicked() && saveChart(clicked())),
    hideEmptyCharts: () =>
      window.dash_clientside.callback_context.outputs_list.map(({ id }) => {
        const plot = plotOf(id.chart);
        return !plot?.offsetParent || !plot.data?.length;
      }),
    askForFile() {
      const kind = clicked()?.kind;
      if (kind) app.editsSaved().then(() => app.ask("file", { kind, fragment: app.fragment() }));
    },
    fileCame: (reply) => void app.answered("file", reply),
    askForSheet: app.actions.print,
    printSheet(reply) {
      if (app.answered("print", reply) && app.sameGame(reply.fragment)) printSheet(reply.svg);
    },
  });
})(window.snakechain);
