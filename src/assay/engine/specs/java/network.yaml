library: Java networking
types:
  java.net.URI.(create|resolve|normalize) java.net.URL.toURI: java.net.URI
  java.net.URI.toURL: java.net.URL
  java.net.URL.openConnection java.net.HttpURLConnection javax.net.ssl.HttpsURLConnection: java.net.URLConnection
  java.net.http.HttpRequest.(newBuilder|Builder.*): java.net.http.HttpRequest.Builder
  com.sun.net.httpserver.HttpExchange.getResponseBody: <response-body>
  com.sun.net.httpserver.HttpExchange.getResponseHeaders: com.sun.net.httpserver.Headers
  com.sun.net.httpserver.HttpServer.create: com.sun.net.httpserver.HttpServer
scalars: java.net.(URL|URI).getPort java.net.InetAddress.getHostAddress
sources:
  - names: com.sun.net.httpserver.HttpExchange.(getRequestURI|getRequestHeaders|getRequestBody)
routes:
  - {bases: com.sun.net.httpserver.HttpHandler, functions: handle, params: [none]}
  - {names: com.sun.net.httpserver.HttpServer.createContext, path: 0, functions: handle, params: [com.sun.net.httpserver.HttpExchange]}
builtins:
  - {names: java.net.(URL|URI|URI.create), does: concat, args: [0], unless: [{arg: 1}]}
  - {names: java.net.URI.toURL java.net.URL.toURI, does: same}
  - {names: com.sun.net.httpserver.Headers.(set|add), does: header, args: [0, 1]}
propagators:
  - {names: java.net.(URL|URI), args: [0, 1], when: [{arg: 1}]}
  # Among separate parts, only the scheme and the host choose the destination.
  - {names: java.net.(URL|URI), args: "2+", clears: ssrf open-redirect, when: [{arg: 2}]}
  - {names: java.net.URI.resolve}
  - {names: java.net.(URL|URI).(getHost|getAuthority) java.net.InetAddress.getByName, adds: url-host}
  - {names: java.net.(URL|URI).(getPath|getRawPath), args: self, clears: ssrf}
sanitizers:
  - {names: java.net.URLConnection.(getInputStream|getContent|getHeaderField) java.net.http.HttpClient.send* com.sun.net.httpserver.HttpExchange.getResponse(Body|Headers), args: []}
sinks:
  - {names: java.net.URL.(openConnection|openStream|getContent), threat: ssrf, args: self}
  - {names: java.net.http.HttpRequest.(newBuilder|Builder.uri) java.net.Socket, threat: ssrf}
  - {names: javax.imageio.ImageIO.read, threat: ssrf, when: [{arg: 0, named: java.net.URL}]}
  - {names: javax.management.remote.JMXServiceURL, threat: ssrf, quiet: true}
guards:
  - {names: any.(isLoopbackAddress|isSiteLocalAddress), args: self, passes: falsy, clears: ssrf, whole_input: true}
examples:
  - Preview.java: |
      import com.sun.net.httpserver.*;
      import java.net.*;

      class Preview implements HttpHandler {
          public void handle(HttpExchange exchange) throws Exception {
              String address = exchange.getRequestURI().getQuery();
              new URL("https://example.com/pages/" + address).openStream(); // safe: CWE-918
              URL url = new URL(address);
              url.openStream(); // expect: CWE-918
              if (url.getHost().equals("example.com")) url.openStream(); // safe: CWE-918
              exchange.getResponseBody().write(("<p>" + address).getBytes()); // expect: CWE-79
          }
      }
