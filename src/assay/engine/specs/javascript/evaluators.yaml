library: Template engines, evaluators and serializers
packages: ejs pug handlebars nunjucks mathjs node-serialize marked
aliases:
  Handlebars: handlebars
  jade: pug
  marked.(marked|parse): marked
sinks:
  - names: >
      (ejs|pug).(render|compile) handlebars.(compile|precompile) nunjucks(|.configure|.Environment).renderString
      nunjucks.compile dot.(template|compile) swig.(render|compile) eta.Eta.renderString liquidjs.Liquid.parseAndRender
    threat: template-injection
    shallow: true
  - {names: handlebars.SafeString, threat: xss}
  - {names: mathjs.(eval|evaluate|compile) safe-eval notevil static-eval expr-eval.Parser.evaluate, threat: code-injection}
  - {names: node-serialize.unserialize serialize-to-js.deserialize funcster.deepDeserialize cryo.parse, threat: deserialization}
builtins:
  - {names: (ejs|pug).renderFile nunjucks(|.configure).render, does: render, args: [0, 1]}
  - {names: swig.setDefaults nunjucks.configure, does: autoescape-off, when: [{arg: -1.autoescape, equals: [false]}]}
propagators:
  # Markdown lets HTML through.
  - {names: marked showdown.Converter.makeHtml, args: 0, adds: in-html}
  - {names: js-yaml.(load|safeLoad) yaml.parse json5.parse, args: 0, adds: mass-assignment nosql-injection}
sanitizers:
  - {names: (ejs|pug|handlebars).compile() handlebars.templates.* (mustache|Mustache).render, args: []}
  - {names: handlebars(|.Utils).escapeExpression ejs.escapeXML markdown-it.render, clears: xss}
examples:
  - app.js: |
      const ejs = require("ejs");
      const serialize = require("node-serialize");
      exports.greet = (req, res) => {
        ejs.render("<p>Hello " + req.query.name + "</p>"); // expect: CWE-1336
        ejs.render("<p>Hello <%= name %></p>", { name: req.query.name }); // safe: CWE-1336
        serialize.unserialize(Buffer.from(req.cookies.basket, "base64").toString()); // expect: CWE-502
      };
