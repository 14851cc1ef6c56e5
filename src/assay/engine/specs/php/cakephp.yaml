library: CakePHP
packages: Cake
types:
  Cake.Controller.Controller.(request|getrequest): Cake.Http.ServerRequest
  Cake.Datasource.ConnectionManager.get: Cake.Database.Connection
sources:
  - names: Cake.Http.ServerRequest.(getdata|getquery|getqueryparams|getparam|getcookie|getheaderline|data|query)
sinks:
  - {names: Cake.Database.Connection.(execute|query|prepare), threat: sql-injection}
  - {names: Cake.Controller.Controller.redirect, threat: open-redirect, shallow: true}
  - {names: Cake.Controller.Controller.response.withfile, threat: path-traversal}
sanitizers:
  - {names: h, args: 0, clears: xss.tag xss.attribute}
examples:
  - PagesController.php: |
      <?php
      class PagesController extends \Cake\Controller\Controller {
          public function leave() {
              $this->redirect($this->request->getQuery('next')); // expect: CWE-601
              $this->redirect(['action' => 'view', $this->request->getQuery('id')]); // safe: CWE-601
          }
      }
