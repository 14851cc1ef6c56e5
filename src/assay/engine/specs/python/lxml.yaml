library: lxml
packages: lxml
aliases:
  lxml.objectify: lxml.etree
  lxml.etree.(XMLPullParser|ETCompatXMLParser|makeparser): lxml.etree.XMLParser
types:
  lxml.etree.(parse|fromstring|XML|HTML|ElementTree|_Element.getroot) lxml.html.(parse|fromstring): lxml.etree._Element
states:
  - {names: lxml.etree.XMLParser, sets: no-entities, when: [&off {arg: resolve_entities, equals: [false, internal]}]}
  - {names: lxml.etree.HTMLParser, sets: no-entities}
  - {names: lxml.etree.XMLParser.<init>, sets: no-entities, into: self, when: [*off]}
sinks:
  # Before version 5 the default parser resolves external entities.
  - {names: lxml.etree.(parse|fromstring|fromstringlist|XML), threat: xxe, args: [0, source, text], unless: [{arg: [1, parser], state: no-entities}]}
  - {names: lxml.etree.ElementTree, threat: xxe, args: file, unless: [{arg: parser, state: no-entities}]}
  - {names: lxml.etree.iterparse, threat: xxe, unless: [*off]}
  - {names: lxml.etree.XMLParser.feed, threat: xxe, unless: [{arg: self, state: no-entities}]}
  - {names: lxml.etree.(XPath|ETXPath) lxml.etree.XPathEvaluator() lxml.etree._Element.xpath any.xpath, threat: xpath-injection}
  - {names: lxml.etree._Element.(find|findall|findtext|iterfind), threat: xpath-injection}
  - {names: elementpath.(select|iter_select), threat: xpath-injection, args: [1, path]}
  - {names: elementpath.Selector, threat: xpath-injection}
  # A style sheet can read and write files unless its access is restricted.
  - {names: lxml.etree.XSLT, threat: xxe, reacts: code-injection, unless: [{arg: access_control}]}
propagators:
  - {names: lxml.etree.(parse|fromstring|XML|HTML|tostring) lxml.html.(fromstring|tostring), args: 0, clears: xxe}
  - {names: lxml.etree._Element.(xpath|find|findall|findtext|iterfind), args: self}
examples:
  - app.py: |
      from flask import request
      from lxml import etree

      def read():
          etree.fromstring(request.data, etree.XMLParser(resolve_entities=True))  # expect: CWE-611
          etree.fromstring(request.data, etree.XMLParser(resolve_entities=False))  # safe: CWE-611
          staff = etree.parse("staff.xml")
          staff.xpath(f"//person[@id='{request.args['id']}']")  # expect: CWE-643
          staff.xpath("//person[@id=$id]", id=request.args["id"])  # safe: CWE-643
