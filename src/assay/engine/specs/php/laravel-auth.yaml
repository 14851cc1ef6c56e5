library: Laravel
routes:
  - {names: Illuminate.Routing.Router.group, does: router, path: 0.prefix, middleware: 0.middleware, handlers: -1}
  - {names: Illuminate.Routing.Router.prefix, does: router, path: 0, handlers: []}
  - {names: Illuminate.Routing.Router.middleware, does: router, middleware: "*", handlers: []}
  - {names: Illuminate.Routing.Router.(name|namespace|domain|controller|where), does: router, handlers: []}
sources:
  - {names: Illuminate.Http.Request.user auth.(user|id) (Auth|Illuminate.Support.Facades.Auth).(user|id), origin: identity}
roles:
  - {role: csrf-protection, when: [{imported: Illuminate}]}
examples:
  - routes/web.php: |
      <?php
      use Illuminate\Support\Facades\Route;

      class Notes {
          public function drop() { Note::truncate(); }
          public function dropTags() { Tag::truncate(); }
      }

      Route::delete('/notes', [Notes::class, 'drop']); // expect: CWE-306
      Route::delete('/drafts', 'Notes@dropTags')->middleware('auth'); // safe: CWE-306
      Route::middleware('auth')->group(function () {
          Route::delete('/tags', [Notes::class, 'dropTags']); // safe: CWE-306
      });
