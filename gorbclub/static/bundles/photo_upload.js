/* Generated from the assets/ folders by scripts/bundle. Do not edit. */
var t=document.getElementById("photo-form"),e=t.querySelector("[data-sending]");t.addEventListener("change",()=>t.querySelector("button")?.click());t.addEventListener("submit",()=>{e.textContent=e.dataset.sending??""});
