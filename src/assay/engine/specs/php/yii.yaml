library: Yii
packages: yii Yii
types:
  Yii.app.(request|getrequest) yii.web.Controller.request: yii.web.Request
  Yii.app.(db|getdb): yii.db.Connection
  Yii.app.(response|getresponse): yii.web.Response
  yii.web.UploadedFile.getinstance*: yii.web.UploadedFile
  yii.db.ActiveRecord.find yii.db.ActiveQuery yii.db.Query.(select|from|where|andwhere|orwhere|andfilterwhere|having|orderby|groupby|with|joinwith|leftjoin|rightjoin|innerjoin|andhaving|addorderby|filterwhere|alias|addselect|distinct|limit|offset|asarray): yii.db.Query
sources:
  - names: yii.web.Request.(get|post|getparam|getquery|getpost|getqueryparam|getqueryparams|getbodyparam|getbodyparams|getrawbody|queryParams|bodyParams|rawBody|headers|getheaders|queryString|getquerystring|userAgent|getuseragent)
  - {names: yii.web.UploadedFile.(name|extension|getextension), adds: unrestricted-upload, clears: path-traversal}
  - {names: yii.db.(Query.(one|all|scalar|column)|ActiveRecord.(findone|findall)), origin: stored, clears: xss.url}
routes:
  - {bases: yii.(web|rest).Controller CController, functions: action.+, inputs: true, injected: any, returns: yii.<response>}
sinks:
  - names: >
      (any|yii.db.Connection).createcommand yii.db.(Expression|ActiveRecord.findbysql)
      yii.db.Query.(select|addselect|from|where|andwhere|orwhere|having|andhaving|orhaving|orderby|addorderby|groupby|addgroupby|union)
    threat: sql-injection
    shallow: true
  - {names: yii.<response>, threat: xss, shallow: true, quiet: true, when: [{arg: 0, kind: text}]}
  - {names: (yii.web.Controller|yii.web.Response|CController).redirect, threat: open-redirect, shallow: true}
  - {names: yii.web.Response.(sendfile|xsendfile) yii.helpers.FileHelper.(removedirectory|unlink|findfiles), threat: path-traversal}
  - {names: yii.web.UploadedFile.saveas, threat: path-traversal unrestricted-upload}
  - {names: yii.db.Query.(left|right|inner)join, threat: sql-injection, args: 1, shallow: true}
  - {names: yii.web.Controller.rendercontent, threat: xss}
builtins:
  - {names: (yii.web.Controller|CController).(render|renderpartial|renderajax), does: render, args: [0, 1]}
sanitizers:
  - {names: (yii.helpers.Html|CHtml).encode yii.helpers.(HtmlPurifier.process|Json.htmlencode), args: 0, clears: xss}
  - {names: yii.db.Connection.quotevalue, args: 0, clears: sql-injection}
  - {names: yii.helpers.Url.(to|toroute) Yii.t yii.db.Query.(andfilterwhere|limit|offset), args: []}
propagators:
  # A name that has a bracket in it is given back unquoted.
  - {names: yii.db.Connection.quote(columnname|tablename), args: 0, clears: certain}
  - {names: Yii.getalias, args: 0}
  # A model's rules may refuse what is loaded.
  - {names: yii.(base.Model|db.ActiveRecord).(load|setattributes), args: 0, into: self, clears: mass-assignment nosql-injection certain}
examples:
  - PostController.php: |
      <?php
      class PostController extends \yii\web\Controller {
          public function actionView($id) {
              Yii::$app->db->createCommand("SELECT * FROM post WHERE id = $id"); // expect: CWE-89
              (new \yii\db\Query())->from('post')->where(['id' => $id]); // safe: CWE-89
              return $this->redirect(Yii::$app->request->get('next')); // expect: CWE-601
          }
      }
  - Search.php: |
      <?php
      class Search extends yii\base\Model {
          public $text;
          function run() {
              (new yii\db\Query)->andWhere("title = '$this->text'"); // expect: CWE-89
              (new yii\db\Query)->andWhere(['title' => $this->text]); // safe: CWE-89
          }
      }
      $search = new Search;
      $search->load(Yii::$app->request->get());
      $search->run();
