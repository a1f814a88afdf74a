// Says that a spreadsheet is too large, before a phone spends minutes uploading it.

for (const field of document.querySelectorAll("[data-max-bytes]")) {
  field.addEventListener("input", () => {
    const { size } = new Blob(field.files ?? [field.value]);
    field.setCustomValidity(size > Number(field.dataset.maxBytes) ? field.dataset.tooLarge : "");
    field.reportValidity();
  });
}
