// Shows the OpenAPI schema with Swagger UI.
import { csrfToken } from "../lib/api.js";

const root = document.documentElement;
const holder = document.querySelector("#reference");
const followTheme = () => root.classList.toggle("dark-mode", getComputedStyle(root).colorScheme === "dark");
followTheme();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);

SwaggerUIBundle({
  domNode: holder,
  url: holder.dataset.schema,
  // Deep links would put a link inside each operation's button, which a screen reader cannot reach.
  deepLinking: false,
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
