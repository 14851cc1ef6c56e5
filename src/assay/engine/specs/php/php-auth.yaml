library: PHP
routes:
  - {scripts: true}
roles:
  - {role: session-ids, names: session_start}
examples:
  - login.php: |
      <?php
      session_start();
      $password = $_POST['password'];
      $_SESSION['user'] = check_login($_POST['username'], $password); // expect: CWE-384
    staff/login.php: |
      <?php
      session_start();
      $password = $_POST['password'];
      session_regenerate_id(true);
      $_SESSION['user'] = check_login($_POST['username'], $password); // safe: CWE-384
