library: Drupal
packages: Drupal
types:
  Drupal.request: Symfony.Component.HttpFoundation.Request
  Drupal.database Drupal.Core.Database.Database.getconnection: Drupal.Core.Database.Connection
  Drupal.httpclient: GuzzleHttp.Client
sources:
  - {names: Drupal.Core.Form.FormStateInterface.(getvalue|getvalues|getuserinput) drupal_get_query_parameters}
sinks:
  - {names: Drupal.Core.Database.Connection.(query|queryrange) db_query db_query_range, threat: sql-injection}
  - {names: Drupal.Core.Render.Markup.create Drupal.Component.Render.FormattableMarkup drupal_set_message, threat: xss, quiet: true}
  - {names: Drupal.Core.Routing.TrustedRedirectResponse drupal_goto, threat: open-redirect}
sanitizers:
  - {names: Drupal.Component.Utility.(Html.escape|Xss.filter|Xss.filteradmin) check_plain check_url filter_xss, args: 0, clears: xss}
examples:
  - shop.php: |
      <?php
      $name = \Drupal::request()->query->get('name');
      \Drupal::database()->query("SELECT * FROM {shop} WHERE name = '$name'"); // expect: CWE-89
      \Drupal::database()->query('SELECT * FROM {shop} WHERE name = :name', [':name' => $name]); // safe: CWE-89
