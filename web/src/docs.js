import "swagger-ui-dist/swagger-ui.css";
import bundle from "swagger-ui-dist/swagger-ui-bundle.js?url";

const script = document.createElement("script");
script.src = bundle;
// Swagger UI would otherwise send the description to its makers' validator.
script.onload = () =>
  window.SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", validatorUrl: null });
document.head.append(script);
