library: node:http
packages: http https http2 connect
aliases:
  https http2: http
  http.Http2ServerRequest: http.IncomingMessage
  http.Http2ServerResponse: http.ServerResponse
  http.(createServer|createSecureServer): http.Server
types:
  http.ServerResponse.(writeHead|setHeader): http.ServerResponse
sources:
  - {names: http.IncomingMessage.url, adds: rooted, clears: ssrf xss.url header-injection log-injection}
  - {names: http.IncomingMessage.(headers|rawHeaders), clears: header-injection log-injection}
  - {names: http.IncomingMessage.(params|cookies|read|rawBody)}
  - {names: "http.IncomingMessage.[]"}
  # Middleware adds these to the plain request, too.
  - {names: http.IncomingMessage.(query|body), adds: mass-assignment nosql-injection}
routes:
  - {names: http.Server, params: &handler [http.IncomingMessage, http.ServerResponse]}
  - {names: http.Server.on, params: *handler, when: [{arg: 0, equals: [request]}]}
callbacks:
  - {names: http.IncomingMessage.(on|once|addListener), params: [remote], when: [{arg: 0, equals: [data]}]}
builtins:
  - {names: http.ServerResponse.setHeader, does: header, args: [0, 1]}
  - {names: http.ServerResponse.writeHead, does: header, args: [-1], when: [{arg: -1, kind: map}]}
sinks:
  - {names: http.ServerResponse.(write|end), threat: xss error-disclosure, shallow: true, response: true}
  - {names: http.ServerResponse.setHeader, threat: open-redirect, args: 1, when: [{arg: 0, matches: (?i)^location$}]}
  - {names: http.ServerResponse.writeHead, threat: open-redirect, args: [-1.Location, -1.location]}
  - {names: http.(get|request), threat: ssrf, shallow: true, args: [0, 0.host, 0.hostname]}
sanitizers:
  - {names: http.IncomingMessage.headers.host, attribute: true, clears: all}
  - {names: http.IncomingMessage.headers.(referer|origin), attribute: true, clears: open-redirect}
examples:
  - server.js: |
      const http = require("http");
      const url = require("url");
      http.createServer((incoming, out) => {
        const { name, next } = url.parse(incoming.url, true).query;
        if (next) {
          out.writeHead(302, { Location: next }); // expect: CWE-601
        } else if (name) {
          out.setHeader("Content-Type", "text/plain");
          out.end("Hello " + name); // safe: CWE-79
        } else {
          let body = "";
          incoming.on("data", (chunk) => { body += chunk; });
          incoming.on("end", () => out.end(`<p>${body}</p>`)); // expect: CWE-79
        }
      });
