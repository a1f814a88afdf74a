// The "Print" button, which is hidden where scripts are off.

const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());
