// Shows the OpenAPI schema with Swagger UI.
import { csrfToken } from "../lib/api.js";

const root = document.documentElement;
const holder = document.querySelector("#reference");
root.classList.toggle("dark-mode", getComputedStyle(root).colorScheme === "dark");

SwaggerUIBundle({
  domNode: holder,
  url: holder.dataset.schema,
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  requestInterceptor(request) {
    if (request.method !== "GET" && !request.headers.Authorization) {
      request.headers["X-CSRFToken"] = csrfToken();
    }
    return request;
  },
});
