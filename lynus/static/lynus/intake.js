// Sends files as soon as they are dropped or picked, with their folders, which a form cannot do alone.

const intake = document.getElementById("intake");
const part = (id) => document.getElementById(id);

// `found` holds pairs of path and file.
function send(found) {
  const size = found.reduce((sum, [, file]) => sum + file.size, 0);
  part("too-much").hidden = found.length <= intake.dataset.mostFiles && size <= intake.dataset.mostBytes;
  if (!part("too-much").hidden) {
    part("files").value = "";
    return part("too-much").scrollIntoView();
  }
  const transfer = new DataTransfer();
  found.forEach(([, file]) => transfer.items.add(file));
  part("files").files = transfer.files;
  intake.elements.paths.value = JSON.stringify(found.map(([path]) => path));
  part("reading").hidden = false;
  intake.requestSubmit(part("drop"));
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  // A folder is read a hundred entries at a time.
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of batch) found.push(...(await filesIn(inner)));
  }
  return found;
}

// An e-mail that is dragged straight from a mail program is a file with no entry.
const filesOf = (item, entry = item.webkitGetAsEntry(), file = item.getAsFile()) => (entry ? filesIn(entry) : [[file.name, file]]);

for (const picker of [part("files"), part("folder")]) {
  picker.addEventListener("change", () => picker.files.length && send([...picker.files].map((file) => [file.webkitRelativePath || file.name, file])));
}
part("choose-folder").hidden = false;
part("choose-folder").addEventListener("click", () => part("folder").click());

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  intake.classList.add("dropping");
});
document.addEventListener("dragleave", () => intake.classList.remove("dropping"));
document.addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  intake.classList.remove("dropping");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  try {
    send((await Promise.all(items.map((item) => filesOf(item)))).flat());
  } catch {
    part("unreadable").hidden = false;
  }
});
