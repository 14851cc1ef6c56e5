library: Python standard library
aliases:
  any./: pathlib.Path
  pathlib.(PurePath|PosixPath): pathlib.Path
types:
  pathlib.Path.(resolve|absolute|joinpath|parent): pathlib.Path
  sqlite3.connect: dbapi.Connection
  dbapi.Connection.cursor: dbapi.Cursor
  re.compile: re.Pattern
  urllib.parse.(urlparse|urlsplit): urllib.parse.ParseResult
builtins:
  - {names: os.path.join pathlib.Path, does: path, args: ["*"]}
  - {names: pathlib.Path.is_relative_to, does: starts-with}
  - {names: io.StringIO, does: concat, args: ["*"]}
  - {names: io.StringIO.write, does: write}
  - {names: io.StringIO.getvalue, does: concat}
  - {names: configparser.ConfigParser.set, does: set}
  - {names: configparser.ConfigParser.get, does: get-nested, args: [self, 0, 1]}
  - {names: re.compile, does: regex, args: [0]}
  - {names: re.match, does: match-start, args: [0, 1]}
  - {names: re.sub, does: replace-pattern, args: [2, 0, 1]}
propagators:
  - {names: pathlib.Path.resolve os.path.(realpath|abspath|normpath), adds: normalised}
  - {names: urllib.parse.(unquote|unquote_plus) base64.(b64decode|urlsafe_b64decode) html.unescape, args: 0, decodes: true}
  - {names: urllib.parse.(urlparse|urlsplit|urljoin) base64.b64encode, args: "*"}
  - {names: urllib.parse.ParseResult.(netloc|hostname), attribute: true, adds: url-host}
sanitizers:
  - {names: html.escape markupsafe.escape, args: 0, clears: xss.tag xss.attribute}
sinks:
  - {names: os.(system|popen), threat: command-injection}
  - {names: subprocess.(run|call|Popen|check_output), threat: command-injection, args: [0, args], when: [{arg: shell, equals: [true]}]}
  - {names: subprocess.(run|call|Popen|check_output), threat: command-injection, args: [0, args], argv: true, unless: [{arg: shell, equals: [true]}]}
  - {names: os.path.exists, threat: path-traversal}
  - {names: pathlib.Path.(exists|read_text), threat: path-traversal, args: self}
  - {names: dbapi.(Cursor|Connection).execute, threat: sql-injection}
  - {names: pickle.loads, threat: deserialization}
  - {names: yaml.load, threat: deserialization}
  - {names: requests.get, threat: ssrf}
  - {names: any.xpath lxml.etree.XPath, threat: xpath-injection}
  - {names: elementpath.select, threat: xpath-injection, args: 1}
  - {names: ldap3.Connection.search, threat: ldap-injection, args: 1}
  - {names: xml.dom.minidom.parseString, threat: xxe, when: [{arg: 1, state: external-entities}]}
states:
  - {names: xml.sax.make_parser.setFeature, sets: external-entities, into: self, when: [{arg: 0, named: xml.sax.handler.feature_external_ges}, {arg: 1, equals: [true]}]}
