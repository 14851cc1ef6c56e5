library: Slim
types:
  Slim.App.group: Slim.App
routes:
  - {names: Slim.App.group, does: router, path: 0, handlers: 1}
  - {names: Slim.App.add, does: use}
roles:
  - {role: csrf-protection, when: [{imported: Slim.Csrf}]}
examples:
  - index.php: |
      <?php
      $app = new Slim\App();
      $app->delete('/notes', function () { Note::truncate(); }); // expect: CWE-306
      $app->group('/staff', function ($group) {
          $group->delete('/tags', function () { Tag::truncate(); }); // safe: CWE-306
      })->add($requireLogin);
