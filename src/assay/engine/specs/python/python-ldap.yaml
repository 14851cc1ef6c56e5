library: python-ldap
packages: ldap
types:
  ldap.(initialize|open): ldap.ldapobject.LDAPObject
sinks:
  - {names: ldap.ldapobject.LDAPObject.search* any.(search_s|search_st|search_ext|search_ext_s), threat: ldap-injection, args: [0, 2, base, filterstr]}
sanitizers:
  - {names: ldap.filter.(escape_filter_chars|filter_format) ldap.dn.escape_dn_chars, clears: ldap-injection}
examples:
  - app.py: |
      import ldap, ldap.filter
      from flask import request

      def find():
          directory = ldap.initialize("ldap://directory")
          directory.search_s("o=shop", 2, "(uid=%s)" % request.args["id"])  # expect: CWE-90
          directory.search_s("o=shop", 2, ldap.filter.filter_format("(uid=%s)", [request.args["id"]]))  # safe: CWE-90
