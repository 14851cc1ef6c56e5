library: Struts
packages: org.apache.struts org.apache.struts2 com.opensymphony.xwork2
aliases:
  org.apache.struts2: com.opensymphony.xwork2
  org.apache.struts2.action.Action com.opensymphony.xwork2.Action: com.opensymphony.xwork2.ActionSupport
  org.apache.struts.actions.(Dispatch|MappingDispatch|LookupDispatch)Action: org.apache.struts.action.Action
types:
  org.apache.struts2.ServletActionContext.getRequest: javax.servlet.http.HttpServletRequest
  org.apache.struts2.ServletActionContext.getResponse: javax.servlet.http.HttpServletResponse
  com.opensymphony.xwork2.ActionContext.getContext: com.opensymphony.xwork2.ActionContext
routes:
  - {bases: com.opensymphony.xwork2.ActionSupport, functions: execute}
  # A request's parameters are passed to the action's setters, other than those through which it is given its services.
  - bases: com.opensymphony.xwork2.ActionSupport
    functions: set(?!\w*(Service|Dao|DAO|Manager|Repository|Factory|Request|Response|Session|Context|Source|Template)$)[A-Z]\w*
    inputs: true
  - {bases: org.apache.struts.action.Action, functions: execute|perform, params: [none, remote, none, none]}
sources:
  - names: com.opensymphony.xwork2.ActionContext.getParameters
  - {names: org.apache.struts.upload.FormFile.getFileName, adds: unrestricted-upload}
sinks:
  - {names: com.opensymphony.xwork2.(util.ValueStack.(findValue|findString|setValue)|ognl.OgnlUtil.(getValue|setValue|callMethod)|util.TextParseUtil.translateVariables), threat: code-injection}
  # The characters that open an expression may come first.
  - {names: com.opensymphony.xwork2.util.TextParseUtil.translateVariables, threat: code-injection, args: 1, when: [{arg: 2}, {arg: 0, spelled: "'"}]}
  - {names: org.apache.struts.action.ActionForward, threat: file-inclusion, unless: [{arg: 1}, {arg: 0, matches: '^[^\0]*\?'}]}
  - {names: org.apache.struts.action.ActionRedirect, threat: open-redirect}
examples:
  - Ping.java: |
      import com.opensymphony.xwork2.ActionSupport;

      public class Ping extends ActionSupport {
          private String host;
          private int count;

          public String execute() throws Exception {
              Runtime.getRuntime().exec("ping " + host); // expect: CWE-78
              Runtime.getRuntime().exec("ping localhost -c " + count); // safe: CWE-78
              return SUCCESS;
          }

          public void setHost(String host) { this.host = host; }
          public void setCount(int count) { this.count = count; }
      }
