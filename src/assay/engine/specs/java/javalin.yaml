library: Javalin
packages: io.javalin
types:
  io.javalin.Javalin.(create|start|get|post|put|patch|delete|before|after): io.javalin.Javalin
  io.javalin.http.Context.(status|contentType): io.javalin.http.Context
  io.javalin.http.Context.req: javax.servlet.http.HttpServletRequest
  io.javalin.http.Context.(uploadedFile|uploadedFiles.[]): io.javalin.http.UploadedFile
routes:
  - {names: io.javalin.(Javalin|apibuilder.ApiBuilder).(get|post|put|patch|delete), path: 0, functions: handle, params: [io.javalin.http.Context]}
sources:
  - names: io.javalin.http.Context.(queryParam*|formParam*|pathParam*|body*|queryString|headerMap|cookieMap|userAgent) io.javalin.http.UploadedFile.content
  - {names: io.javalin.http.Context.(header|cookie), unless: [{arg: 1}]}
  - {names: io.javalin.http.UploadedFile.(filename|getFilename), adds: unrestricted-upload}
builtins:
  - {names: io.javalin.http.Context.render, does: render, args: [0, 1]}
sinks:
  - {names: io.javalin.http.Context.html, threat: xss error-disclosure}
  - {names: io.javalin.http.Context.redirect, threat: open-redirect}
examples:
  - App.java: |
      import io.javalin.Javalin;

      public class App {
          public static void main(String[] args) {
              Javalin app = Javalin.create().start(8080);
              app.get("/page", ctx -> ctx.html("<p>" + ctx.queryParam("name"))); // expect: CWE-79
              app.get("/text", ctx -> ctx.result(ctx.queryParam("name"))); // safe: CWE-79
          }
      }
