library: ldap3
packages: ldap3
sinks:
  - {names: ldap3.Connection.(search|extend.standard.paged_search), threat: ldap-injection, args: [0, 1, search_base, search_filter]}
  - {names: any.search, threat: ldap-injection, args: [1, search_filter], when: [{imported: ldap3}, {arg: [1, search_filter], matches: '^\(.*='}]}
sanitizers:
  - {names: ldap3.utils.(conv.escape_filter_chars|conv.escape_bytes|dn.escape_rdn), args: 0, clears: ldap-injection}
examples:
  - app.py: |
      from flask import request
      from ldap3.utils.conv import escape_filter_chars

      def find(directory):
          directory.search("o=shop", f"(uid={request.args['id']})")  # expect: CWE-90
          directory.search("o=shop", f"(uid={escape_filter_chars(request.args['id'])})")  # safe: CWE-90
