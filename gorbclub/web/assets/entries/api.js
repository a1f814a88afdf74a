// Starts Swagger UI. A signed-in member can try any route with their session, and needs no token.

const page = document.getElementById("api");

window.SwaggerUIBundle({
  domNode: page,
  url: page.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // the default would contact an outside host
  requestInterceptor(request) {
    if (!request.loadSpec && request.method !== "GET") {
      request.headers["X-CSRFToken"] = page.dataset.csrf;
    }
    return request;
  },
});
