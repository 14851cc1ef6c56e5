library: gRPC
packages: io.grpc
routes:
  # A service derives from a class that is generated, and named after the service.
  - {bases: io.grpc.<service>, signature: ', [\w.]*StreamObserver\b', method: POST, hook: true, params: [remote, none]}
  - {bases: io.grpc.stub.StreamObserver, functions: onNext, signature: Req(uest)?$, hook: true, params: [remote]}
examples:
  - Files.java: |
      import io.grpc.stub.StreamObserver;
      import java.io.FileReader;

      class Files extends FilesGrpc.FilesImplBase {
          public void read(ReadRequest request, StreamObserver<Reply> replies) {
              new FileReader("/srv/" + request.getName()); // expect: CWE-22
          }
          public StreamObserver<ReadRequest> readAll(StreamObserver<Reply> replies) {
              return new StreamObserver<ReadRequest>() {
                  public void onNext(ReadRequest request) {
                      new FileReader("/srv/" + request.getName()); // expect: CWE-22
                  }
              };
          }
          public void load(String name) {
              new FileReader("/srv/" + name); // safe: CWE-22
          }
      }
