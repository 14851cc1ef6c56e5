library: Jakarta Faces
packages: (javax|jakarta).faces
types:
  javax.faces.context.FacesContext.getCurrentInstance: javax.faces.context.FacesContext
  javax.faces.context.FacesContext.getExternalContext: javax.faces.context.ExternalContext
  javax.faces.context.FacesContext.getResponseWriter: javax.faces.context.ResponseWriter
sources:
  - names: javax.faces.context.ExternalContext.getRequest(Parameter*|Header*|CookieMap|PathInfo)
sinks:
  - {names: javax.faces.context.ResponseWriter.(write|append), threat: xss}
  - {names: javax.faces.context.ExternalContext.redirect, threat: open-redirect}
  - {names: javax.faces.context.ExternalContext.getResource(|AsStream), threat: path-traversal}
examples:
  - Label.java: |
      import jakarta.faces.context.FacesContext;

      class Label {
          void encodeEnd(FacesContext context) throws Exception {
              String text = context.getExternalContext().getRequestParameterMap().get("text");
              context.getResponseWriter().write(text); // expect: CWE-79
              context.getResponseWriter().writeText(text, null); // safe: CWE-79
          }
      }
