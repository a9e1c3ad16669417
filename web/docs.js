// Starts Swagger UI. The address is relative, so that it works behind a proxy's prefix.

const swagger = /** @type {(options: object) => void} */ (Reflect.get(window, "SwaggerUIBundle"));
swagger({ url: "openapi.yaml", dom_id: "#swagger-ui", deepLinking: true, validatorUrl: null });
