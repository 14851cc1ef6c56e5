library: go-ldap
packages: github.com.go-ldap.ldap gopkg.in.ldap
aliases:
  gopkg.in.ldap: github.com.go-ldap.ldap
sinks:
  - {names: github.com.go-ldap.ldap.NewSearchRequest, threat: ldap-injection, args: [0, 6]}
  - {names: github.com.go-ldap.ldap.SearchRequest, threat: ldap-injection, args: [BaseDN, Filter]}
sanitizers:
  - {names: github.com.go-ldap.ldap.(EscapeFilter|EscapeDN), clears: ldap-injection}
examples:
  - main.go: |
      package main

      import ("net/http"; "github.com/go-ldap/ldap/v3")

      func find(r *http.Request) {
          _ = ldap.SearchRequest{Filter: "(uid=" + r.FormValue("u") + ")"} // expect: CWE-90
          _ = ldap.SearchRequest{Filter: "(uid=" + ldap.EscapeFilter(r.FormValue("u")) + ")"} // safe: CWE-90
      }
