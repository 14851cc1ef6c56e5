library: ThinkPHP
packages: think Think
aliases:
  think.facade.Request: think.Request
  think.(facade.Db|Db|Model) Think.Model Think.Model.RelationModel: think.db.Query
types:
  think.Controller.request think.Request.instance: think.Request
  ? >
    m d db model think.db.Query.(name|table|alias|field|where|whereor|join|order|group|having|limit|page|distinct|data|with
    |(where|order|field)raw)
  : think.db.Query
sources:
  # `I` escapes for HTML unless it is given another filter. A suffix such as `/d` casts.
  - {names: i, clears: xss.tag xss.attribute, unless: [&cast {arg: [0, 2], matches: "/[dfb]$|^(intval|floatval)$"}]}
  - {names: input think.Request.(param|all|route|get|post|put|patch|delete|request|only|except|cookie|header|getinput|getcontent), unless: [*cast]}
  - {names: think.db.Query.(find|select|value|column|getfield|paginate), origin: stored, clears: xss.url}
sinks:
  - names: think.db.Query.(query|execute|raw|field|table|where|whereor|join|order|group|having|(where|order|field)raw)
    threat: sql-injection
    shallow: true
  - {names: think.db.Query.where, threat: sql-injection, args: 0._string, quiet: true}
  - {names: Think.Controller.(display|fetch|show) think.Controller.(display|fetch), threat: template-injection, quiet: true}
  - {names: think.Controller.redirect, threat: open-redirect}
sanitizers:
  - {names: i input think.db.Query.(limit|page|data|add|save|insert|update|delete|count), args: []}
examples:
  - UserController.php: |
      <?php
      class UserController extends \Think\Controller {
          public function find() {
              $name = I('post.name');
              M('User')->where("name = '$name'")->find(); // expect: CWE-89
              M('User')->where(['name' => $name])->find(); // safe: CWE-89
              M('User')->where('id = ' . I('id/d'))->find(); // safe: CWE-89
              \think\facade\Db::name('user')->whereRaw(input('filter')); // expect: CWE-89
          }
      }
