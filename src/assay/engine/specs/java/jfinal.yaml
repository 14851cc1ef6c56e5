library: JFinal
packages: com.jfinal
types:
  com.jfinal.core.Controller.getRequest: javax.servlet.http.HttpServletRequest
  com.jfinal.core.Controller.getResponse: javax.servlet.http.HttpServletResponse
sources:
  - names: com.jfinal.core.Controller.(getPara|getParaValues|getParaMap|getKv|getRawData|getHeader|getCookie|getModel|getBean)
  - {names: com.jfinal.upload.UploadFile.getOriginalFileName, adds: unrestricted-upload}
sinks:
  - {names: com.jfinal.plugin.activerecord.(Db.(find|findFirst|query*|update|delete)|Model.(find|findFirst)), threat: sql-injection}
  - {names: com.jfinal.plugin.activerecord.(Db|Model).paginate, threat: sql-injection, args: [2, 3]}
  - {names: com.jfinal.core.Controller.(redirect|redirect301), threat: open-redirect}
  - {names: com.jfinal.core.Controller.renderHtml, threat: xss}
  - {names: com.jfinal.core.Controller.renderFile, threat: path-traversal}
examples:
  - Posts.java: |
      import com.jfinal.core.Controller;
      import com.jfinal.plugin.activerecord.Db;

      public class Posts extends Controller {
          public void list() {
              Db.find("SELECT * FROM posts ORDER BY " + getPara("order")); // expect: CWE-89
              Db.find("SELECT * FROM posts WHERE id = " + getParaToInt("id")); // safe: CWE-89
          }
      }
