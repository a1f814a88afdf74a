// Shows the "Print" button, which stays hidden if scripts are off.

const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());
