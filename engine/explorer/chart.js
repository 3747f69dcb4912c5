// Draws a chart widget's figure, and changes the drawing in place. `panes.py` puts Plotly's own script before this.

/** @param {{ model: { get(name: string): string, on(event: string, action: () => void): void }, el: HTMLElement }} view */
function render({ model, el }) {
  const { Plotly } = /** @type {any} */ (globalThis);
  const draw = () => {
    const figure = model.get("figure");
    el.hidden = !figure;
    if (figure) Plotly.react(el, { ...JSON.parse(figure), config: { displayModeBar: false } });
  };
  model.on("change:figure", draw);
  new ResizeObserver(() => el.offsetWidth && el.firstChild && Plotly.Plots.resize(el)).observe(el);
  draw();
}

export default { render };
