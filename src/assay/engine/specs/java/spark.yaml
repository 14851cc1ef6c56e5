library: Spark
packages: spark
aliases:
  spark.Service: spark.Spark
types:
  spark.Request.raw: javax.servlet.http.HttpServletRequest
  spark.Response.raw: javax.servlet.http.HttpServletResponse
routes:
  - {names: spark.Spark.(get|post|put|patch|delete), path: 0, functions: handle, params: [spark.Request, spark.Response], returns: spark.<handler>}
sources:
  - names: spark.Request.(params|queryParams|queryParamOrDefault|queryParamsValues|queryMap|queryString|body|bodyAsBytes|headers|cookie|cookies|splat|userAgent)
builtins:
  - {names: spark.Response.type, does: content-type, args: [0]}
sinks:
  - {names: spark.<handler> spark.Response.body, threat: xss error-disclosure, shallow: true, response: true}
  - {names: spark.Response.redirect, threat: open-redirect}
examples:
  - App.java: |
      import static spark.Spark.*;

      public class App {
          public static void main(String[] args) {
              get("/hello", (request, response) -> "<p>" + request.queryParams("name")); // expect: CWE-79
              get("/size", (request, response) -> "<p>" + request.body().length()); // safe: CWE-79
          }
      }
