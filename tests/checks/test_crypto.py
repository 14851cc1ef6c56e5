from tests.labelled import check


def test_a_broken_hash_may_name_things():
    source = """
        import hashlib
        def cache_key(url):
            return hashlib.md5(url).hexdigest()  # safe: CWE-328
        def signature(content):
            return hashlib.md5(content).hexdigest()  # expect: CWE-328
    """
    check({"app.py": source})


def test_a_wrapper_is_judged_by_what_it_is_given():
    source = """
        import hashlib
        from flask import request
        def digest(text):
            return hashlib.sha256(text.encode()).hexdigest()  # expect: CWE-916
        def register():
            return digest(request.form["password"])
    """
    check({"app.py": source})


def test_a_generator_is_judged_by_what_its_callers_make_of_it():
    source = """
        function randomText(letters) {
          return letters[Math.floor(Math.random() * letters.length)]; // expect: CWE-330
        }
        function randomName(names) {
          return names[Math.floor(Math.random() * names.length)]; // safe: CWE-330
        }
        function invite(user) {
          user.resetToken = randomText("abcdef");
          user.nickname = randomName(["fox", "owl"]);
          const tokenRefreshDelay = Math.random() * 1000; // safe: CWE-330
        }
    """
    check({"app.js": source})


def test_a_word_of_a_text_is_no_secret_token():
    source = """
        <?php
        $title = "page " . rand(); // safe: CWE-330
        $token = strtok($title, " ");
        $text = "page " . rand(); // expect: CWE-330
        $token = strrev($text);
    """
    check({"app.php": source})
