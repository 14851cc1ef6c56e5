"""Harmless sinks that need no review, and indirect ways of moving data."""

from tests.labelled import check


def open_lines(facts):
    return {sink.line for sink in facts.sinks if sink.reachability == "unknown"}


def test_doctrine_expressions_are_as_safe_as_their_operands():
    code = """
        <?php
        function find(Doctrine\\ORM\\QueryBuilder $qb) {
            $qb->where($qb->expr()->eq('t.a', setting()));
            $qb->from(User::class, 'u')->andWhere($qb->expr()->eq('t.a', ':a')); // safe: CWE-89
            $qb->andWhere($qb->expr()->in('t.a', ':all'), $qb->expr()->isNull('t.b')); // safe: CWE-89
            $qb->andWhere($qb->expr()->eq('t.a', $_GET['a'])); // expect: CWE-89
            $qb->andWhere($qb->expr()->in($_GET['a'], [1, 2])); // expect: CWE-89
            $qb->andWhere('t.a = 1', $_GET['a']); // expect: CWE-89
            $qb->from(User::class, $_GET['a']); // expect: CWE-89
            $either = $qb->expr()->orX('t.a = 1');
            $either->add('t.b = ' . $_GET['b']);
            $qb->andWhere($either); // expect: CWE-89
        }
    """
    assert open_lines(check({"find.php": code})) == {3}


def test_xorm_conditions_are_judged_where_they_are_made():
    code = """
        package main
        import ("encoding/json"; "net/http"; "xorm.io/builder"; "xorm.io/xorm"; "example.com/settings")
        func find(s *xorm.Session, r *http.Request) {
            s.Where(builder.In(settings.Column(), 1))
            name := r.FormValue("name")
            s.Where(builder.And(builder.Eq{"name": name}, builder.In("tag", name))) // safe: CWE-89
            s.Where(builder.Gt{name: 1}) // expect: CWE-89
            s.Where(builder.Or(builder.Like{name, "a"})) // expect: CWE-89
            filter := builder.Eq{}
            filter[name] = 1 // expect: CWE-89
            var sent builder.Eq
            json.NewDecoder(r.Body).Decode(&sent)
            s.Where(sent) // expect: CWE-89
        }
    """
    assert open_lines(check({"main.go": code})) == {4}


def test_the_place_of_the_code_is_no_input():
    code = """
        <?php
        require folder() . '/a.php';
        define('LIB', dirname(__DIR__) . '/lib');
        require LIB . '/a.php'; // safe: CWE-98
        require __DIR__ . '/b.php'; // safe: CWE-98
        require LIB . '/' . $_GET['page']; // expect: CWE-98
    """
    assert open_lines(check({"index.php": code})) == {2}


def test_laravel_helpers_in_raw_output():
    routes = "<?php Route::get('/', fn () => view('form', ['name' => request('name')]));"
    page = """
        {!! csrf_field() !!} {!! method_field('PUT') !!} <!-- safe: CWE-79 -->
        {!! trans('hello', ['name' => $name]) !!} <!-- expect: CWE-79 -->
        {!! trans('hello', ['name' => e($name)]) !!} <!-- safe: CWE-79 -->
    """
    assert 1 not in open_lines(check({"routes/web.php": routes, "resources/views/form.blade.php": page}))


def test_php_references():
    code = """
        <?php
        function forward() { $a = ''; $b = &$a; $b .= $_GET['x']; echo $a; } // expect: CWE-79
        function back() { $a = ''; $b = &$a; $a = $_GET['x']; echo $b; } // expect: CWE-79
        function entry() { $a = []; $b = &$a['k']; $b = $_GET['x']; echo $a['k']; } // expect: CWE-79
        function other() { $a = ['j' => 1]; $b = &$a['k']; $b = $_GET['x']; echo $a['j']; } // safe: CWE-79
        function cleaned() { $a = $_GET['x']; $b = &$a; $b = intval($b); echo $a; } // safe: CWE-79
        function maybe($c) { $a = $_GET['x']; if ($c) { $b = &$a; } $b = 1; echo $a; } // expect: CWE-79
        function parted() { $a = $_GET['x']; $b = &$a; unset($b); $b = 1; echo $a; } // expect: CWE-79
        function moved() { $a = $_GET['x']; $b = &$a; $b = &$c; $b = 1; echo $a; } // expect: CWE-79
    """
    check({"index.php": code})


def test_php_headers_in_a_loop_and_the_lines_of_a_command():
    code = """
        <?php
        foreach ($_SERVER as $name => $value) {
            echo $value; // expect: CWE-79
            echo htmlspecialchars($value); // safe: CWE-79
        }
        exec('host ' . $_GET['name'], $lines);
        echo implode('<br>', $lines); // expect: CWE-79
        exec('uptime', $load);
        echo $load[0]; // safe: CWE-79
    """
    check({"index.php": code})


def test_input_that_is_kept_in_a_script():
    code = """
        <?php
        file_put_contents(__DIR__ . '/page.php', $_POST['text']); // expect: CWE-94
        file_put_contents(__DIR__ . '/page.php', htmlspecialchars($_POST['text'])); // safe: CWE-94
        file_put_contents('site.php', '<?php return ' . var_export($_POST['text'], true) . ';'); // safe: CWE-94
        file_put_contents('page.txt', $_POST['text']); // safe: CWE-94
        fwrite(fopen('page.php', 'w'), $_POST['text']); // expect: CWE-94
        (new Redis())->eval('return ' . $_POST['text']); // expect: CWE-94
    """
    check({"index.php": code})


def test_the_content_of_a_part_is_input():
    code = """
        package main
        import ("io"; "net/http"; "os")
        func save(r *http.Request) {
            parts, _ := r.MultipartReader()
            part, _ := parts.NextPart()
            sent, _ := io.ReadAll(part)
            os.Remove("/srv/" + string(sent)) // expect: CWE-22
            kept, _ := io.ReadAll(os.Stdin)
            os.Remove("/srv/" + string(kept)) // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_a_flask_response_that_is_no_page_of_its_own_needs_no_review():
    code = """
        from flask import Flask, jsonify, redirect, render_template, request, url_for
        from elsewhere import load
        app = Flask("a")

        @app.get("/<kind>")
        def show(kind):
            if kind == "data":
                return jsonify(load())
            if kind == "moved":
                return redirect(url_for("show", kind=load()))
            if kind == "page":
                return render_template("page.html", row=load())
            if kind == "raw":
                return load()
            return render_template("page.html") + request.args["footer"]  # expect: CWE-79
    """
    assert open_lines(check({"app.py": code, "templates/page.html": "<p>{{ row }}</p>"})) == {14}
