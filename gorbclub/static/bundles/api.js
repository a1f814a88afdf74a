/* Generated from the assets/ folders by scripts/bundle. Do not edit. */
var d=document.getElementById("api");window.SwaggerUIBundle({domNode:d,url:d.dataset.schema,deepLinking:!0,defaultModelsExpandDepth:0,validatorUrl:null,requestInterceptor(e){return!e.loadSpec&&e.method!=="GET"&&(e.headers["X-CSRFToken"]=d.dataset.csrf),e}});
