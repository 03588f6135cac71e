// A password is typed once, often on a phone, so it can be shown to check it.
for (const field of document.querySelectorAll("input[type=password]")) {
  const box = Object.assign(document.createElement("input"), { type: "checkbox" });
  const label = Object.assign(document.createElement("label"), { className: "check small" });
  label.append(box, "Show password");
  box.addEventListener("change", () => { field.type = box.checked ? "text" : "password"; });
  field.closest(".field").append(label);
}
