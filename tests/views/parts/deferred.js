ran.push("deferred");
var output = document.querySelector("output");
tenon.onResult((text) => (output.textContent = text));
