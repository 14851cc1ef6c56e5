library: Socket.IO and WebSockets
packages: flask_socketio socketio flask_sock flask_sockets websockets channels
sources:
  - {names: "flask_sock.Socket.(receive|recv) websockets.ServerConnection.(recv|[])"}
  - {names: channels.generic.websocket.*.scope.(query_string|url_route|path|headers|cookies)}
routes:
  - {names: flask_socketio.SocketIO.(on|on_event|event), path: 0, params: [remote-object], inputs: true}
  - {names: socketio.(Server|AsyncServer).(on|event), path: 0, params: [none, remote-object], inputs: true}
  - {bases: flask_socketio.Namespace socketio.(Namespace|AsyncNamespace), functions: on_\w+, inputs: true}
  - {names: flask_sock.Sock.route flask_sockets.Sockets.route, path: 0, params: [flask_sock.Socket], inputs: true}
  - {names: websockets.(serve|server.serve|asyncio.server.serve), params: [websockets.ServerConnection, remote]}
  - {bases: channels.generic.websocket.*, functions: receive|receive_json, inputs: true}
examples:
  - app.py: |
      import os
      from flask_socketio import SocketIO
      socket = SocketIO()

      @socket.on("ping")
      def ping(message):
          os.system("ping " + message["host"])  # expect: CWE-78
          os.system("ping -c %d gateway" % message["count"])  # safe: CWE-78
