library: SSH clients and Plexus command lines
packages: net.schmizz.sshj ch.ethz.ssh2 com.trilead.ssh2 org.apache.sshd org.codehaus.plexus.util.cli
aliases:
  com.trilead.ssh2: ch.ethz.ssh2
  org.apache.maven.shared.utils.cli: org.codehaus.plexus.util.cli
types:
  net.schmizz.sshj.SSHClient.startSession: net.schmizz.sshj.connection.channel.direct.Session
  ch.ethz.ssh2.Connection.openSession: ch.ethz.ssh2.Session
sinks:
  - names: >
      net.schmizz.sshj.connection.channel.direct.Session.exec ch.ethz.ssh2.Session.execCommand
      org.apache.sshd.client.session.ClientSession.(createExecChannel|executeRemoteCommand) org.codehaus.plexus.util.cli.Commandline
    threat: command-injection
examples:
  - Remote.java: |
      import javax.servlet.http.HttpServletRequest;
      import net.schmizz.sshj.SSHClient;

      class Remote {
          void stop(HttpServletRequest request, SSHClient client) throws Exception {
              client.startSession().exec("kill " + request.getParameter("id")); // expect: CWE-78
              client.startSession().exec("kill " + Integer.parseInt(request.getParameter("id"))); // safe: CWE-78
          }
      }
