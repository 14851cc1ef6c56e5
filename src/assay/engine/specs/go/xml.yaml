library: XPath and libxml2 bindings
packages: github.com.antchfx github.com.lestrrat-go.libxml2 gopkg.in.xmlpath
sinks:
  - {names: github.com.antchfx.(xmlquery|htmlquery|jsonquery).(Find|FindOne|Query|QueryAll), threat: xpath-injection, args: 1}
  - {names: (github.com.antchfx.xpath|gopkg.in.xmlpath).(Compile|MustCompile), threat: xpath-injection}
  - names: github.com.lestrrat-go.libxml2.parser.New.(Parse|ParseString|ParseReader)
    threat: xxe
    when: [{arg: self, state: expands-entities}]
states:
  - {names: github.com.lestrrat-go.libxml2.parser.New, sets: expands-entities, when: [{arg: "*", spelled: XMLParseNoEnt}]}
examples:
  - main.go: |
      package main

      import ("net/http"; "github.com/antchfx/xmlquery"; "github.com/lestrrat-go/libxml2/parser")

      func find(doc *xmlquery.Node, r *http.Request) {
          xmlquery.Find(doc, "//user[@name='"+r.FormValue("u")+"']") // expect: CWE-643
          parser.New(parser.XMLParseNoEnt).ParseReader(r.Body) // expect: CWE-611
          parser.New().ParseReader(r.Body) // safe: CWE-611
      }
