library: WordPress
sources:
  - {names: get_current_user_id wp_get_current_user, origin: identity}
roles:
  - {role: authenticates, names: add_action, when: [{arg: 0, matches: "^(wp_ajax|admin_post)_(?!nopriv)"}]}
  - {role: authorises, names: register_rest_route, when: [{arg: [2.permission_callback, 2.0.permission_callback]}]}
  - {role: public, names: add_shortcode}
examples:
  - plugin.php: |
      <?php
      function drop_notes() { global $wpdb; $wpdb->query("DELETE FROM notes"); } // expect: CWE-306
      function drop_tags() { global $wpdb; $wpdb->query("DELETE FROM tags"); } // safe: CWE-306
      add_action('wp_ajax_nopriv_drop_notes', 'drop_notes');
      add_action('wp_ajax_drop_tags', 'drop_tags');
