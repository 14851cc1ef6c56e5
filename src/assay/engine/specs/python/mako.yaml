library: Mako and other template engines
packages: mako chameleon genshi Cheetah
sinks:
  - {names: mako.template.Template chameleon.PageTemplate genshi.template.(MarkupTemplate|TextTemplate) Cheetah.Template.Template, threat: template-injection, args: [0, text, source]}
propagators:
  - {names: string.Template}
  - {names: string.Template.(substitute|safe_substitute), adds: built}
examples:
  - app.py: |
      from flask import request
      from mako.template import Template

      def greet():
          Template("Hello " + request.args["name"]).render()  # expect: CWE-1336
          Template("Hello ${name}").render(name=request.args["name"])  # safe: CWE-1336
