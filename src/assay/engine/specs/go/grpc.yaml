library: gRPC
packages: google.golang.org.grpc connectrpc.com.connect
types:
  google.golang.org.grpc.(NewServer|ServiceRegistrar): google.golang.org.grpc.Server
sources:
  - names: google.golang.org.grpc.metadata.(FromIncomingContext|ValueFromIncomingContext)
routes:
  # The function that registers a service is generated, and named after the service.
  - {names: any.Register*, functions: "[A-Z].*", params: [none, remote], when: [{arg: 0, named: google.golang.org.grpc.Server}]}
  # So are those that serve it through a gateway, or with Connect.
  - names: any.Register*
    handlers: 2
    middleware: 1
    <<: &unary {functions: "[A-Z].*", signature: '^context\.Context, \*?\w+\.\w*Request\b', method: POST, params: [none, remote]}
    when: [{arg: 1, named: github.com.grpc-ecosystem.grpc-gateway.runtime.(NewServeMux|ServeMux)}]
  - {names: any.New*, handlers: 0, middleware: "1+", <<: *unary, when: [{imported: connectrpc.com.connect}, {arg: self, spelled: connect$}]}
  - {names: google.golang.org.grpc.Server.RegisterService, handlers: 1, functions: "[A-Z].*", params: [none, remote]}
  # A service is known by what it embeds, wherever it is registered.
  - {bases: <service>, hook: true, signature: '^context\.Context, ([\w.]*(Request|Req)|\w*(pb|proto)\.\w+)$', params: [none, remote]}
  - {bases: <service>, hook: true, signature: '^([\w.]+, )?[\w.]+Server$', params: [remote]}
  - {bases: <resolver>, hook: true, signature: '^context\.Context, ', params: [none], inputs: true}
examples:
  - main.go: |
      package main

      import ("context"; "os"; "google.golang.org/grpc"; pb "example.com/files/proto")

      type files struct { pb.UnimplementedFilesServer }

      func (f *files) Remove(ctx context.Context, in *pb.RemoveRequest) (*pb.Reply, error) {
          os.Remove(in.GetPath()) // expect: CWE-22
          os.Remove("/tmp/lock") // safe: CWE-22
          return nil, nil
      }

      func main() { pb.RegisterFilesServer(grpc.NewServer(), &files{}) }
  - service.go: |
      package main

      import ("context"; "os"; pb "example.com/files/proto")

      type Files struct { pb.UnimplementedFilesServer }

      func (f *Files) Remove(ctx context.Context, in *pb.RemoveRequest) (*pb.Reply, error) {
          return nil, os.Remove(in.GetPath()) // expect: CWE-22
      }

      func (f *Files) Put(stream pb.Files_PutServer) error {
          chunk, _ := stream.Recv()
          return os.Mkdir(chunk.Folder, 0700) // expect: CWE-22
      }

      func (f *Files) Prune(folder string) { os.Remove(folder) } // safe: CWE-22
