library: PHP
roles:
  - {names: setting.except, role: csrf-off, when: [{arg: "0.*", equals: ["*", "/*"]}, {arg: file, matches: Csrf}]}
  - {names: hash_pbkdf2, role: salt, args: 2}
  - {names: Illuminate.(Routing.ResponseFactory.json|<response>), role: response, args: 0}
  - {names: password_verify, role: gives-verdict}
  - {names: session_id, role: session-fixation, when: [{arg: 0, spelled: '^\$_(GET|POST|REQUEST)\['}]}
  - {names: var_dump print_r, role: secret-in-response, when: [{arg: 0, spelled: '^(\$_(SERVER|ENV)|\$GLOBALS|getenv\(\))$'}], unless: [{arg: 1, equals: [true]}]}
examples:
  - VerifyCsrfToken.php: |
      <?php
      class VerifyCsrfToken extends Middleware {
          protected $except = ['*']; // expect: CWE-352
      }
    hooks/VerifyCsrfToken.php: |
      <?php
      class HookCsrf extends Middleware {
          protected $except = ['hooks/*']; // safe: CWE-352
      }
  - page.php: |
      <?php
      session_id($_GET['sid']); // expect: CWE-384
      session_id(bin2hex(random_bytes(16))); // safe: CWE-384
      print_r($_SERVER); // expect: CWE-200
      $text = print_r($_SERVER, true); // safe: CWE-200
