// Anyone in the field can write a note, so every value goes into the page through textContent.
const hint = document.getElementById("hint");

function element(tag, text = "") {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function row(zone, drivers = []) {
  const item = document.getElementById("zone").content.cloneNode(true);
  const part = (name) => item.querySelector(`.${name}`);
  for (const name of ["rank", "name", "id"]) part(name).textContent = zone[name];
  part("score").textContent = zone.score.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 });
  part("bar").style.width = `${zone.score * 100}%`;

  const weighty = drivers.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  const total = weighty.reduce((sum, { weight }) => sum + weight, 0);
  for (const { name, weight } of weighty) {
    const share = (weight / total) * 100;
    part("bar").appendChild(element("span")).style.flex = share;
    part("drivers").append(element("span", `${name} ${Math.round(share)}%`));
  }
  if (!weighty.length) {
    part("bar").appendChild(element("span")).style.flex = 1;
    if (zone.main_driver) part("drivers").append(element("span", zone.main_driver));
  }

  const [button, notes] = [item.querySelector("button"), part("notes")];
  button.addEventListener("click", () => {
    notes.hidden = !notes.hidden;
    button.ariaExpanded = !notes.hidden;
    if (!notes.hidden) showNotes(zone.id, notes);
  });
  return item;
}

async function showNotes(id, panel) {
  panel.replaceChildren(element("p", "Reading the field notes…"));
  try {
    const { region, field_note_count: count, untrusted_field_notes: notes } = await tenon.call("get_zone", { zone_id: id });
    const list = element("ul");
    list.append(...notes.map((note) => element("li", note)));
    const shown = notes.length < count ? `The latest ${notes.length} of ${count} field notes` : "Field notes";
    panel.replaceChildren(element("p", `${count ? shown : "No field notes"} · ${region} region`), list);
  } catch (error) {
    panel.replaceChildren(element("p", error.message));
  }
}

tenon.onResult(({ result: zones }, { _meta }) => {
  hint.textContent = zones.length ? "Each score is split by its drivers. Choose a zone for its field notes." : "There are no zones.";
  document.getElementById("zones").replaceChildren(...zones.map((zone) => row(zone, _meta?.["drillsite/drivers"]?.[zone.id])));
});
tenon.onError((message) => (hint.textContent = message));
