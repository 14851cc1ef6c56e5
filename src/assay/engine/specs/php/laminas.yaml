library: Laminas, Zend, Magento and PrestaShop
packages: Laminas Zend Magento
aliases:
  Zend.Mvc.Controller.AbstractActionController: Laminas.Mvc.Controller.AbstractActionController
types:
  ? >
    (Zend_Controller_Action|Mage_Core_Controller_Front_Action|Mage_Adminhtml_Controller_Action).getrequest
    Magento.(Framework.App.Action|Backend.App).Action.getrequest Magento.Framework.App.(RequestInterface|Request.Http)
    Laminas.Mvc.Controller.AbstractActionController.getrequest
  : Zend_Controller_Request_Http
sources:
  - names: >
      Zend_Controller_Request_Http.(getparam|getparams|getpost|getpostvalue|getquery|getcookie|getrawbody|getcontent)
      Zend_Controller_Action.(_getparam|getparam|_getallparams|getallparams)
      Laminas.Mvc.Controller.AbstractActionController.params.(fromquery|frompost)
      Tools.(getvalue|getallvalues)
sinks:
  - {names: Zend_Db_Expr (Zend|Laminas).Db.Sql.Expression, threat: sql-injection}
  - {names: Zend_Controller_Action.(_redirect|redirect) Laminas.Mvc.Controller.AbstractActionController.redirect.tourl Tools.redirect, threat: open-redirect}
sanitizers:
  - {names: psql bqsql, args: 0, clears: sql-injection.quote xss.tag}
  - {names: Tools.(safeoutput|htmlentitiesutf8) any.(escapehtml|escapehtmlattr), args: 0, clears: xss.tag xss.attribute}
examples:
  - front.php: |
      <?php
      class ReviewsController extends ModuleFrontController {
          public function initContent() {
              $name = Tools::getValue('name');
              Db::getInstance()->executeS("SELECT * FROM review WHERE name = '$name'"); // expect: CWE-89
              Db::getInstance()->executeS("SELECT * FROM review WHERE name = '" . pSQL($name) . "'"); // safe: CWE-89
          }
      }
      class ExportController extends \Laminas\Mvc\Controller\AbstractActionController {
          public function removeAction() {
              unlink('exports/' . $this->params()->fromQuery('file')); // expect: CWE-22
              unlink('exports/' . basename($this->params()->fromQuery('file'))); // safe: CWE-22
          }
      }
