library: JSP
aliases:
  <jsp>.pageContext.request: <jsp>.request
sources:
  - names: >-
      <jsp>.(param|paramValues|header|headerValues|cookie)
      <jsp>.request.(getParameter*|getHeader*|getCookies|getQueryString|queryString|getPathInfo|pathInfo)
sinks:
  - {names: <jsp>.out.(print|println|write|append), threat: xss}
  - {names: <jsp>.response.sendRedirect, threat: open-redirect}
  - {names: any.(executeQuery|executeUpdate|prepareStatement|prepareCall), threat: sql-injection}
  - {names: <filter>.(File|FileInputStream|FileOutputStream|FileReader|FileWriter), threat: path-traversal, args: "*"}
  - {names: <jsp>.Runtime.getRuntime.exec, threat: command-injection}
sanitizers:
  - {names: any.(escapeHtml|escapeHtml4|escapeXml|htmlEscape|forHtml|forHtmlAttribute|encodeForHTML), args: 0, clears: xss}
examples:
  - search.jsp: |
      <% String name = request.getParameter("name"); %>
      <p><%= name %></p> <!-- expect: CWE-79 -->
      <p>${param.name}</p> <!-- expect: CWE-79 -->
      <p><c:out value="${param.name}"/></p> <!-- safe: CWE-79 -->
      <% statement.executeQuery("SELECT * FROM users WHERE name = '" + name + "'"); %> <!-- expect: CWE-89 -->
      <% Runtime.getRuntime().exec("finger " + name); %> <!-- expect: CWE-78 -->
