library: Gradio, Streamlit and MCP servers
packages: gradio streamlit mcp fastmcp
sources:
  - {names: streamlit.(sidebar.|)(text_input|text_area|chat_input|query_params)}
  - {names: streamlit.(sidebar.|)file_uploader, adds: unrestricted-upload}
callbacks:
  - {names: gradio.(Interface|ChatInterface) gradio.(Button.click|Textbox.submit|Textbox.change), params: [remote, remote, remote, remote]}
sinks:
  - {names: streamlit.(markdown|write), threat: xss, when: [{arg: unsafe_allow_html, equals: [true]}]}
routes:
  - {names: (mcp.server.fastmcp|mcp.server|fastmcp).FastMCP.(tool|resource), inputs: true, injected: (mcp.server.fastmcp|fastmcp).Context, hook: true}
examples:
  - app.py: |
      import os
      import gradio

      def lookup(host):
          os.system("dig " + host)  # expect: CWE-78
          os.system("dig example.com")  # safe: CWE-78

      gradio.Interface(fn=lookup, inputs="text", outputs="text")
