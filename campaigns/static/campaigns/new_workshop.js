// A new workshop is most likely in the time zone of whoever creates it.
for (const select of document.querySelectorAll("select[data-local-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// Typing replaces the suggested name.
document.querySelector("input[name=name][autofocus]").select();
