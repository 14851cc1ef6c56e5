library: Java logging
types:
  ? org.slf4j.(Logger|LoggerFactory.getLogger) java.util.logging.Logger org.apache.log4j.Logger
    org.apache.logging.log4j.(Logger|LogManager.getLogger) org.apache.commons.logging.(Log|LogFactory.getLog)
  : <logger>
sinks:
  - {names: <logger>.(info|warn|warning|error|severe|fatal), threat: log-injection, quiet: true, shallow: true, when: [{arg: 0, kind: text}]}
examples:
  - Audit.java: |
      import java.util.logging.Logger;
      import javax.servlet.http.HttpServletRequest;

      class Audit {
          static final Logger LOG = Logger.getLogger("audit");

          void note(HttpServletRequest request) {
              String user = request.getParameter("user");
              LOG.info("signed in: " + user); // expect: CWE-117
              LOG.info("signed in: " + user.replaceAll("[\r\n]", "_")); // safe: CWE-117
          }
      }
