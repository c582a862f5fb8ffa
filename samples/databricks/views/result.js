// A table can hold anything, so every value goes into the page as a text node.
const PAGE = 200;
const NUMERIC = /^((TINY|SMALL|BIG)?INT|INTEGER|BYTE|SHORT|LONG|FLOAT|DOUBLE|DECIMAL)\b/i;
const PLAIN_DECIMAL = /^-?\d+(\.\d{1,38})?$/;

const [grid, head, body, summary, more] = ["#grid", "thead tr", "tbody", "footer p", "#more"].map((each) => document.querySelector(each));
const isNumeric = (column) => NUMERIC.test(column.type ?? "");
const order = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** BIGINT and DECIMAL have more digits than a JavaScript number. NaN is the largest, as in Databricks. */
function compareNumbers(a, b) {
  const [x, y] = [Number(a), Number(b)];
  if (x !== y || !PLAIN_DECIMAL.test(a) || !PLAIN_DECIMAL.test(b)) return order(isNaN(x), isNaN(y)) || order(x, y);
  const scaled = (text) => BigInt(text.replace(/(?:\.(\d+))?$/, (all, fraction = "") => fraction.padEnd(38, "0")));
  return order(scaled(a), scaled(b));
}

/** NULL comes last in both directions. */
function sorted(rows, index, column, sign) {
  const compare = isNumeric(column) ? compareNumbers : /^(DATE|TIMESTAMP)/i.test(column.type) ? order : new Intl.Collator().compare;
  return [...rows].sort(({ [index]: a }, { [index]: b }) => (a === null || b === null ? order(a === null, b === null) : sign * compare(a, b)));
}

tenon.onResult((result) => {
  const { columns } = result;
  let rows = result.rows;
  let shown = PAGE;

  function cell(value, index) {
    const made = element("td", element("div", value ?? "NULL"));
    made.classList.toggle("long", value?.length > 30 && !isNumeric(columns[index]));
    made.classList.toggle("null", value === null);
    made.classList.toggle("number", isNumeric(columns[index]));
    return made;
  }

  function draw() {
    body.replaceChildren(...rows.slice(0, shown).map((row) => element("tr", ...row.map(cell))));
    more.hidden = shown >= rows.length;
    const count = `${more.hidden ? "" : `${shown} of `}${rows.length} ${rows.length === 1 ? "row" : "rows"}.`;
    const cut = result.truncated ? ` ${result.note} Sorting orders only the rows that were returned.` : "";
    summary.textContent = columns.length ? count + cut : "The statement succeeded.";
  }

  /** Clicks go round from ascending to descending to the statement's own order. */
  function heading(column, index) {
    const made = element("th", element("button", element("span", column.name), element("small", column.type ?? "")));
    made.classList.toggle("number", isNumeric(column));
    made.addEventListener("click", () => {
      const next = made.ariaSort === null ? "ascending" : made.ariaSort === "ascending" ? "descending" : null;
      for (const other of head.children) other.ariaSort = other === made ? next : null;
      rows = next ? sorted(result.rows, index, column, next === "ascending" ? 1 : -1) : result.rows;
      grid.scrollTop = 0;
      draw();
    });
    return made;
  }

  more.onclick = () => {
    shown += PAGE;
    draw();
  };
  head.replaceChildren(...columns.map(heading));
  grid.hidden = !columns.length;
  draw();
});
tenon.onError((message) => (summary.textContent = message));
