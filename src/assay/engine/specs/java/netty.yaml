library: Netty
packages: io.netty
types:
  io.netty.handler.codec.http.(Full|Default|DefaultFull)HttpRequest: io.netty.handler.codec.http.HttpRequest
sources:
  - names: io.netty.handler.codec.http.(HttpRequest.headers|FullHttpRequest.content)
  - {names: io.netty.handler.codec.http.HttpRequest.(uri|getUri), clears: log-injection header-injection}
  - {names: io.netty.handler.codec.http.multipart.FileUpload.getFilename, adds: unrestricted-upload}
propagators:
  - {names: io.netty.handler.codec.http.QueryStringDecoder(|.decodeComponent), args: 0, decodes: true}
  - {names: io.netty.buffer.ByteBufInputStream io.netty.buffer.ByteBufUtil.getBytes, args: 0}
sinks:
  - {names: io.netty.handler.codec.http.multipart.FileUpload.renameTo, threat: path-traversal unrestricted-upload}
examples:
  - Pages.java: |
      import io.netty.handler.codec.http.*;
      import java.io.RandomAccessFile;

      class Pages {
          void serve(FullHttpRequest request) throws Exception {
              String path = new QueryStringDecoder(request.uri()).path();
              new RandomAccessFile("/srv" + path, "r"); // expect: CWE-22
              if (!path.contains("..")) new RandomAccessFile("/srv" + path, "r"); // safe: CWE-22
          }
      }
