library: Micronaut
packages: io.micronaut
routes:
  - names: io.micronaut.http.annotation.(Controller|Get|Post|Put|Patch|Delete)
    path: [0, uri, uris]
    inputs: true
    injected: java.security.Principal io.micronaut.(http.HttpRequest|session.Session|security.authentication.Authentication)
    returns: io.micronaut.<handler>
sources:
  - names: io.micronaut.http.HttpRequest.(getParameters|getHeaders|getCookies|getBody)
  - {names: io.micronaut.http.HttpRequest.(getPath|getUri), clears: ssrf open-redirect log-injection header-injection}
  - {names: io.micronaut.http.multipart.(Completed|Streaming)FileUpload.getFilename, adds: unrestricted-upload}
sinks:
  - {names: io.micronaut.http.HttpResponse.(redirect|seeOther|temporaryRedirect|permanentRedirect), threat: open-redirect}
  - {names: io.micronaut.http.server.types.files.SystemFile, threat: path-traversal}
  - {names: io.micronaut.http.multipart.StreamingFileUpload.transferTo, threat: path-traversal unrestricted-upload}
  # A response is JSON unless the handler says otherwise.
  - names: io.micronaut.(<handler>|http.HttpResponse.ok)
    threat: xss
    shallow: true
    when: [{annotated: io.micronaut.http.annotation.(Controller|Get|Post|Put|Patch|Delete|Produces), spelled: TEXT_HTML|text/html}, {arg: 0, carries: in-html}]
examples:
  - Links.java: |
      import io.micronaut.http.HttpResponse;
      import io.micronaut.http.annotation.*;
      import java.net.URI;

      @Controller("/links")
      class Links {
          @Get("/follow")
          HttpResponse<?> follow(String target, boolean local) {
              if (local) return HttpResponse.seeOther(URI.create("/pages/" + target)); // safe: CWE-601
              return HttpResponse.seeOther(URI.create(target)); // expect: CWE-601
          }
      }
  - Pages.java: |
      import io.micronaut.http.MediaType;
      import io.micronaut.http.annotation.*;
      import io.micronaut.http.server.types.files.SystemFile;

      @Controller
      class Pages {
          @Get(value = "/page", produces = MediaType.TEXT_HTML)
          String page(String name) { return "<b>" + name; } // expect: CWE-79
          @Get("/json")
          String json(String name) { return "<b>" + name; } // safe: CWE-79
          @Get("/file")
          SystemFile file(String name) { return new SystemFile(new java.io.File("/srv", name)); } // expect: CWE-22
      }
