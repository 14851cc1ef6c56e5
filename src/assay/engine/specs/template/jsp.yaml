library: JSP
aliases:
  <jsp>.pageContext.request: <jsp>.request
sources:
  - names: >-
      <jsp>.(param|paramValues|header|headerValues|cookie)
      <jsp>.request.(getParameter*|getHeader*|getCookies|getQueryString|queryString|getPathInfo|pathInfo|getInputStream)
sinks:
  - {names: <jsp>.out.(print|println|write|append), threat: xss}
  - {names: <jsp>.(response.sendRedirect|redirect), threat: open-redirect}
  - {names: any.(executeQuery|executeUpdate|prepareStatement|prepareCall), threat: sql-injection}
  - {names: <filter>.(File|FileInputStream|FileOutputStream|FileReader|FileWriter), threat: path-traversal, args: "*"}
  - {names: <jsp>.Runtime.getRuntime.exec, threat: command-injection}
  - {names: <jsp>.import <filter>.URL, threat: ssrf}
  - {names: <filter>.ProcessBuilder, threat: command-injection, args: "*", argv: true}
  - {names: <filter>.ObjectInputStream, threat: deserialization}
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
  - fetch.jsp: |
      <c:import url="${param.feed}"/> <!-- expect: CWE-918 -->
      <c:import url="https://feeds.example/${param.feed}"/> <!-- safe: CWE-918 -->
      <c:redirect url="${param.next}"/> <!-- expect: CWE-601 -->
      <c:redirect url="/search?q=${param.q}"/> <!-- safe: CWE-601 -->
      <% new java.io.FileReader(request.getParameter("name")); %> <!-- expect: CWE-22 -->
