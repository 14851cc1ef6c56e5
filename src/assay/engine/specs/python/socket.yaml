library: socket
sinks:
  - {names: socket.(create_connection|socket.connect|socket.connect_ex), threat: ssrf, args: "0.0", quiet: true}
  - {names: ftplib.(FTP|FTP_TLS) smtplib.(SMTP|SMTP_SSL) telnetlib.Telnet asyncio.open_connection xmlrpc.client.ServerProxy, threat: ssrf, args: [0, host, uri], quiet: true}
sources:
  # Only a peer that connected to us is a stranger; a server that the program chose is not.
  - {names: socket.socket.accept.0.(recv|recvfrom|makefile) socket.socket.recvfrom socketserver.StreamRequestHandler.rfile socketserver.BaseRequestHandler.request.recv}
types:
  socketserver.(StreamRequestHandler|DatagramRequestHandler): socketserver.BaseRequestHandler
sanitizers:
  - {names: socket.(gethostbyname|getaddrinfo), args: 0, clears: all}
  - {names: ipaddress.(ip_address|IPv4Address|IPv6Address), args: 0, clears: &all-but-ssrf xss sql-injection code-injection command-injection argument-injection path-traversal template-injection log-injection header-injection}
guards:
  - {names: ipaddress.(ip_address|IPv4Address|IPv6Address), passes: returns, clears: *all-but-ssrf}
examples:
  - app.py: |
      import socket
      from flask import request

      def probe():
          socket.create_connection((request.args["host"], 80))  # expect: CWE-918
          socket.create_connection(("example.org", request.args["port"]))  # safe: CWE-918
