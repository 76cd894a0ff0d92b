// Shows the OpenAPI schema with Swagger UI.
import { csrfToken } from "../lib/api.js";

const root = document.documentElement;
const holder = document.querySelector("#reference");
const followTheme = () => root.classList.toggle("dark-mode", getComputedStyle(root).colorScheme === "dark");
followTheme();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);

// No script can set the site's cookie, so its box under Authorize would only swallow a token.
function withoutTheCookie(schema) {
  delete schema.components.securitySchemes.cookieAuth;
  for (const operation of Object.values(schema.paths).flatMap(Object.values)) {
    operation.security &&= operation.security.filter((way) => !way.cookieAuth);
  }
  return schema;
}

const show = (schema) => SwaggerUIBundle({
  domNode: holder,
  spec: withoutTheCookie(schema),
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

fetch(holder.dataset.schema).then((answer) => answer.json()).then(show);
