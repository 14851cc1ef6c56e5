"""Ways of writing Go and PHP that the lowerings and linkers must see through."""

from assay.engine.solver import program, variants
from tests.labelled import analyse, check


def test_a_map_of_truth_values_is_an_allow_list():
    code = """
        package main
        import ("net/http"; "os")
        var known = map[string]bool{"a.txt": true}
        func remove(r *http.Request) {
            name := r.FormValue("name")
            os.Remove(name) // expect: CWE-22
            if !known[name] { return }
            os.Remove(name) // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_a_client_with_its_own_dialer_may_fetch_any_address():
    code = """
        package main
        import ("net"; "net/http"; "syscall")
        func refuse(network, address string, c syscall.RawConn) error { return vet(address) }
        func fetch(r *http.Request) {
            plain, careful := &net.Dialer{}, &net.Dialer{Control: refuse}
            first := http.Client{Transport: &http.Transport{DialContext: plain.DialContext}}
            first.Get(r.FormValue("url")) // expect: CWE-918
            second := http.Client{Transport: &http.Transport{DialContext: careful.DialContext}}
            second.Get(r.FormValue("url")) // safe: CWE-918
            plain.Control = refuse
            plain.Dial("tcp", r.FormValue("url")) // safe: CWE-918
        }
    """
    check({"main.go": code})


def test_isset_of_a_key_is_an_allow_list():
    code = """
        <?php
        $known = ['home' => 1];
        include $_GET['page']; // expect: CWE-98
        if (isset($known[$_GET['page']])) {
            include $_GET['page']; // safe: CWE-98
        }
    """
    check({"index.php": code})


def test_an_input_may_be_cleaned_in_place():
    code = """
        <?php
        $_GET['id'] = intval($_GET['id']);
        $_GET['name'] = trim($_GET['name']);
        if (!isset($_GET['sort'])) { $_GET['sort'] = 'id'; }
        mysql_query("SELECT a FROM t WHERE id = $_GET[id]"); // safe: CWE-89
        mysql_query("SELECT a FROM t WHERE name = '$_GET[name]'"); // expect: CWE-89
        mysql_query('SELECT a FROM t ORDER BY ' . $_GET['sort']); // expect: CWE-89
    """
    check({"index.php": code})


def test_an_included_file_sees_the_variables_of_those_that_include_it():
    check(
        {
            "a.php": "<?php $name = $_GET['name']; $page = (int) $_GET['page']; include 'view.php';",
            "b.php": "<?php include 'view.php'; echo $name; // safe: CWE-79",
            "view.php": "<?php\necho $name; // expect: CWE-79\necho $page; // safe: CWE-79",
            "other.php": "<?php echo $name; // safe: CWE-79",
        }
    )


def test_markup_that_a_script_never_reads_is_for_another_file_to_print():
    code = """
        <?php
        $body .= '<p>' . $_GET['name'] . '</p>'; // expect: CWE-79
        $body .= '<p>' . htmlspecialchars($_GET['name']) . '</p>'; // safe: CWE-79
        $sample = "<b>{$_GET['name']}</b>"; // safe: CWE-79
        echo htmlspecialchars($sample);
    """
    check({"part.php": code})


def test_extract_gives_the_variables_that_nothing_assigns():
    code = """
        <?php
        function show() {
            extract(['name' => $_GET['name'], 'size' => 3, 'color' => $_GET['color']]);
            $color = 'red';
            echo $name; // expect: CWE-79
            echo $size, $color; // safe: CWE-79
        }
    """
    check({"index.php": code})


def test_a_php_use_shows_which_libraries_a_project_has():
    used = analyse({"a.php": "<?php namespace App; use Doctrine\\ORM\\EntityManager;"})
    assert [library for library in used.libraries if "Doctrine" in library]
    assert not analyse({"a.php": "<?php namespace App; use App\\Doctrine;"}).libraries


def test_items_have_the_type_that_their_slice_declares():
    code = """
        package main
        import ("archive/zip"; "os"; "path/filepath")
        type bundle struct { entries []*zip.File; names []string }
        func (b *bundle) unpack(more []*zip.File) {
            for _, entry := range b.entries { os.Create(entry.Name) } // expect: CWE-22
            for _, entry := range more { os.Create(entry.Name) } // expect: CWE-22
            for _, entry := range more { os.Create(filepath.Base(entry.Name)) } // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_a_slice_of_numbers_carries_no_attack():
    code = """
        package main
        import ("github.com/gin-gonic/gin"; "gorm.io/gorm")
        type choice struct { IDs []int64; Names []string }
        func remove(c *gin.Context, db *gorm.DB) {
            var sent choice
            c.BindJSON(&sent)
            db.Delete(&Note{}, sent.Names[0]) // expect: CWE-89
            db.Delete(&Note{}, sent.IDs) // safe: CWE-89
        }
    """
    check({"main.go": code})


def test_a_docblock_gives_classes_but_not_scalars():
    code = """
        <?php
        use GuzzleHttp\\Client;
        class Hooks {
            /** @var Client|null */
            private $http;
            /** @var Client[] */
            private $spares;
            /**
             * @param int $id
             * @param \\PDO $db
             */
            function send($id, $db) {
                $this->http->get($id); // expect: CWE-918
                $this->spares->get($id); // safe: CWE-918
                $db->query($id); // expect: CWE-89
                /** @var Client $other */
                $other = service('http');
                $other->get($id); // expect: CWE-918
            }
        }
        (new Hooks)->send($_GET['id'], connect());
    """
    check({"index.php": code})


def test_an_annotation_declares_a_route():
    code = """
        <?php
        use Symfony\\Component\\Routing\\Annotation\\Route;
        /** @Route("/files") */
        class Files {
            /**
             * Removes a file (é).
             * @Route("/{name}", requirements={"name"=".+"}, methods={"DELETE"})
             */
            function remove($name) { unlink($name); } // expect: CWE-22
            /** @Cache("/{name}") */
            function prune($name) { unlink($name); } // safe: CWE-22
        }
    """
    (route,) = check({"Files.php": code}).entry_points
    assert (route.method, route.route) == ("DELETE", "/files/{name}")


def test_a_loop_may_make_variables_of_a_request():
    code = """
        <?php
        foreach ($_GET as $key => $value) { $$key = $value; }
        $table = 'notes';
        mysql_query("SELECT * FROM notes WHERE id = $id"); // expect: CWE-89
        mysql_query("SELECT * FROM $table"); // safe: CWE-89
    """
    check({"index.php": code})


def test_a_method_is_called_by_a_computed_name_and_asks_for_its_arguments():
    code = """
        <?php
        class Page {
            function run() { $method = 'do' . $_GET['action']; $this->$method('files', $_GET['name']); }
            function doRemove($folder) {
                $given = func_get_args();
                rmdir($given[0]); // safe: CWE-22
                unlink($given[1]); // expect: CWE-22
            }
            function prune($folder, $name) { unlink($name); } // safe: CWE-22
        }
    """
    check({"index.php": code})


def test_a_view_sees_the_variables_of_the_function_that_includes_it():
    script = """
        <?php
        function view($name, $data) { $title = $_GET['title']; extract($data); require __DIR__ . "/views/$name.php"; }
        view('hello', ['who' => $_GET['who'], 'site' => 'Notes']);
    """
    view = """
        <h1><?= $title ?></h1> <!-- expect: CWE-79 -->
        <p><?php echo $who; ?></p> <!-- expect: CWE-79 -->
        <p><?= htmlspecialchars($who), $site ?></p> <!-- safe: CWE-79 -->
    """
    check({"index.php": script, "views/hello.php": view, "views/other.php": "<?= $who ?> <!-- safe: CWE-79 -->"})


def test_a_context_holds_values_by_their_keys():
    code = """
        package main
        import ("context"; "net/http"; "os")
        type nameKey struct{}
        func remember(r *http.Request) *http.Request {
            ctx := context.WithValue(r.Context(), nameKey{}, r.FormValue("name"))
            return r.WithContext(context.WithValue(ctx, rootKey, "/srv"))
        }
        func remove(r *http.Request) {
            os.Remove(r.Context().Value(nameKey{}).(string)) // expect: CWE-22
            os.Remove(r.Context().Value(rootKey).(string)) // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_a_named_argument_reaches_its_parameter():
    code = """
        <?php
        function tidy($folder, $name) {
            rmdir($folder); // safe: CWE-22
            unlink($name); // expect: CWE-22
        }
        tidy(name: $_GET['name'], folder: 'tmp');
    """
    check({"index.php": code})


def test_a_loop_that_replaces_every_item_leaves_no_old_one():
    code = """
        <?php
        function remove($pdo) {
            $some = $all = $others = $_POST['ids'];
            foreach ($some as $key => $id) { if ($id < 0) continue; $some[$key] = (int) $id; }
            $pdo->exec('DELETE FROM t WHERE id IN (' . implode(',', $some) . ')'); // expect: CWE-89
            foreach ($all as $key => $id) { $all[$key] = (int) $id; }
            $pdo->exec('DELETE FROM t WHERE id IN (' . implode(',', $all) . ')'); // safe: CWE-89
            foreach ($others as &$id) { $id = (int) $id; }
            $pdo->exec('DELETE FROM t WHERE id IN (' . implode(',', $others) . ')'); // safe: CWE-89
        }
    """
    check({"index.php": code})


def test_a_worker_receives_what_a_handler_sends():
    code = """
        package main
        import ("net/http"; "os")
        type queue struct { names chan string; locks chan string }
        func (q *queue) add(w http.ResponseWriter, r *http.Request) { q.names <- r.FormValue("name"); q.locks <- "a" }
        func (q *queue) work() {
            for name := range q.names { os.Remove(name) } // expect: CWE-22
            os.Remove(<-q.locks) // safe: CWE-22
        }
        func main() { q := &queue{}; go q.work(); http.HandleFunc("/", q.add) }
    """
    check({"main.go": code})


def test_a_cast_to_bool_keeps_a_verdict():
    code = """
        <?php
        function is_word($text) { return (bool) preg_match('/^[a-z]+$/', $text); }
        unlink($_GET['name']); // expect: CWE-22
        if (is_word($_GET['name'])) { unlink($_GET['name']); } // safe: CWE-22
    """
    check({"index.php": code})


def test_code_after_an_endless_goroutine_still_runs():
    code = """
        package main
        import ("net/http"; "os")
        func remove(r *http.Request) {
            go func() { for { tick() } }()
            defer os.Exit(0)
            os.Remove(r.FormValue("name")) // expect: CWE-22
            os.Exit(1)
            os.Remove(r.FormValue("name")) // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_a_store_through_a_pointer_reaches_what_it_points_to():
    code = """
        package main
        import ("net/http"; "os"; "path")
        func clean(name *string) { *name = path.Base(*name) }
        func read(r *http.Request, into *string) { *into = r.FormValue("name") }
        func repoint(r *http.Request, own *string) { name := r.FormValue("name"); own = &name }
        func remove(r *http.Request) {
            var first, second, third string
            read(r, &first)
            os.Remove(first) // expect: CWE-22
            repoint(r, &second)
            os.Remove(second) // safe: CWE-22
            pointer := &third
            *pointer += r.FormValue("name")
            os.Remove(third) // expect: CWE-22
            clean(&third)
            os.Remove(third) // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_a_models_scope_is_called_without_its_prefix_and_its_query():
    code = r"""
        <?php
        use Illuminate\Database\Eloquent\{Attributes\Scope, Model};
        class Post extends Model {
            function scopeTitle($query, $title, $order) {
                $query->whereRaw("title = '$title'"); // expect: CWE-89
                $query->orderByRaw($order); // safe: CWE-89
            }
            #[Scope] protected function tagged($query, $tag) {
                $query->whereRaw("tag = '$tag'"); // expect: CWE-89
            }
        }
        Post::title($_GET['title'], 'id')->latest()->tagged($_GET['tag']);
        echo Post::first()->title; // expect: CWE-79
    """
    check({"index.php": code})


def test_a_facade_and_a_dispatched_job_run_their_classes():
    code = r"""
        <?php
        use Illuminate\Foundation\Bus\Dispatchable;
        class Convert {
            use Dispatchable;
            function __construct(public string $file, public string $size) {}
            function handle() {
                exec("convert $this->file"); // expect: CWE-78
                exec("convert -resize $this->size"); // safe: CWE-78
            }
        }
        class Pinger { function ping($host) { exec("ping $host"); } } // expect: CWE-78
        class Net extends Illuminate\Support\Facades\Facade {
            protected static function getFacadeAccessor() { return Pinger::class; }
        }
        Convert::dispatch($_GET['file'], '50%');
        Net::ping($_GET['host']);
    """
    check({"index.php": code})


def test_the_flags_of_an_xml_parser_are_followed_through_variables():
    code = """
        <?php
        function load($xml) {
            $flags = LIBXML_NONET | LIBXML_COMPACT;
            simplexml_load_string($xml, null, $flags); // safe: CWE-611
            $flags |= LIBXML_NOENT;
            simplexml_load_string($xml, null, $flags); // expect: CWE-611
        }
        load($_POST['xml']);
    """
    check({"index.php": code})


def test_a_method_that_a_class_lacks_is_passed_to_its_fallback():
    code = """
        <?php
        class Store {
            function read($name) { readfile("/srv/$name"); } // expect: CWE-22
            function drop($name) { unlink("/srv/$name"); } // expect: CWE-22
            function list($name) { scandir("/srv/$name"); } // safe: CWE-22
        }
        class Proxy {
            function __call($method, $args) { return (new Store)->$method(...$args); }
            static function __callStatic($method, $args) { return (new Store)->$method(...$args); }
        }
        (new Proxy)->read($_GET['name']);
        (new Proxy)->list('notes');
        Proxy::drop($_GET['name']);
        (new Proxy)->query("SELECT * FROM notes WHERE id = $_GET[id]"); // expect: CWE-89
    """
    check({"index.php": code})


def test_blade_calls_the_projects_functions():
    code = """
        <?php
        function boldText($text) { return "<b>$text</b>"; }
        function plainText($text) { return htmlspecialchars($text); }
        view('note', ['text' => $_GET['text']]);
    """
    page = """
        {!! boldText($text) !!} <!-- expect: CWE-79 -->
        {!! plainText($text) !!} <!-- safe: CWE-79 -->
    """
    check({"index.php": code, "resources/views/note.blade.php": page})


def test_a_check_is_still_followed_when_the_allowance_of_work_is_spent(monkeypatch):
    monkeypatch.setattr(program, "FREE_WORK", 0)
    monkeypatch.setattr(program, "PASSES", 0)
    kinds = ["PDO", "mysqli", "SQLite3", "ZipArchive", "DOMDocument", "DOMXPath", "XMLReader", "Imagick"]
    assert len(kinds) > variants.STRAINED_VARIANTS
    callers = "".join(
        f"function use{one}() {{ confine($_GET['a'], new {one}); readfile($_GET['a']); }}" for one in kinds
    )
    code = f"""
        <?php
        function confine($name, $reader) {{ if (!ctype_alnum($name)) throw new Exception(); }}
        {callers} // safe: CWE-22
        readfile($_GET['b']); // expect: CWE-22
    """
    check({"index.php": code})


def test_a_page_sets_the_public_texts_of_a_livewire_component():
    code = r"""
        <?php
        use Livewire\{Attributes\Locked, Component};
        class Table extends Component {
            public $sort = 'id';
            #[Locked] public string $group = 'id';
            protected $columns = 'id';
            function render() {
                DB::table('notes')->orderByRaw($this->sort); // expect: CWE-89
                DB::table('notes')->groupByRaw($this->group)->selectRaw($this->columns); // safe: CWE-89
            }
        }
    """
    check({"Table.php": code})


def test_an_error_is_nil_until_a_check_sets_it():
    code = """
        package main
        import ("net/http"; "os"; "path/filepath"; "strings")
        func confine(name string) (full string, err error) {
            full = filepath.Join("/srv", name)
            if !strings.HasPrefix(full+string(os.PathSeparator), "/srv/") { err = os.ErrInvalid }
            return
        }
        func remove(r *http.Request) {
            full, err := confine(r.FormValue("name"))
            os.Remove(full) // expect: CWE-22
            if err != nil { return }
            os.Remove(full) // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_a_flag_is_false_unless_something_unseen_may_set_it():
    code = """
        package main
        import ("database/sql"; "net/http"; "os")
        func remove(r *http.Request, row *sql.Row) {
            name := r.FormValue("name")
            var exists, stopped, listed bool
            for _, known := range []string{"a", "b"} { if known == name { listed = true; break } }
            row.Scan(&exists)
            hooks["stop"] = func() { stopped = true }
            if !exists || !stopped { return }
            os.Remove(name) // expect: CWE-22
            if !listed { return }
            os.Remove(name) // safe: CWE-22
        }
    """
    check({"main.go": code})


def test_errors_that_only_a_failed_check_sets():
    code = """
        <?php
        $name = $_GET['name'];
        if (!ctype_alnum($name)) $errors[] = 'The name is not a word.';
        readfile($name); // expect: CWE-22
        if (empty($errors)) readfile($name); // safe: CWE-22
    """
    check({"index.php": code})


def test_an_input_that_is_replaced_unless_it_passes_a_test():
    code = """
        <?php
        function ticket() {
            if (empty($_GET['t']) || !ctype_xdigit($_GET['t'])) { $_GET['t'] = uniqid(); }
            echo $_GET['t']; // safe: CWE-79
            if (empty($_GET['u'])) { $_GET['u'] = 'guest'; }
            echo $_GET['u']; // expect: CWE-79
            if (is_strict()) {
                if (!ctype_digit($_GET['v'])) { $_GET['v'] = 1; }
            }
            echo $_GET['v']; // expect: CWE-79
        }
    """
    check({"index.php": code})


def test_verdicts_that_are_gathered_with_a_bitwise_and():
    code = """
        <?php
        class Names {
            const WORD = '([a-z_][a-z_.@\\-]{1,38}|[a-z])';
            static function fits(string $name): bool { return preg_match('/^' . self::WORD . '$/', $name) === 1; }
        }
        function drop() {
            $name = $_GET['name'];
            $ok = Names::fits($name);
            $ok &= unlink("/old/$name"); // expect: CWE-22
            $ok &= ctype_alnum($_GET['kind']);
            if ($ok) {
                unlink("/homes/$name.txt"); // safe: CWE-22
                unlink('/kinds/' . $_GET['kind']); // safe: CWE-22
            } else {
                unlink("/homes/$name.txt"); // expect: CWE-22
            }
        }
    """
    check({"index.php": code})


def test_what_is_returned_along_with_an_error_is_not_what_the_caller_uses():
    code = """
        package main
        import ("database/sql"; "errors"; "net/http")
        type filter struct { column, value string }
        func vet(column string) error {
            if column == "id" || column == "title" { return nil }
            return errors.New("no such column")
        }
        func parse(r *http.Request) (f *filter, err error) {
            f = &filter{column: r.FormValue("column"), value: r.FormValue("value")}
            if err = vet(f.column); err != nil { return }
            return f, nil
        }
        func list(db *sql.DB, r *http.Request) {
            f, err := parse(r)
            if err != nil { return }
            db.Query("SELECT " + f.column) // safe: CWE-89
            db.Query("SELECT " + f.value) // expect: CWE-89
        }
    """
    check({"main.go": code})


def test_what_is_kept_under_one_name_is_only_guessed_to_be_under_another():
    code = """
        <?php
        class Memory {
            static array $held = [];
            static function keep(array $entries) { foreach ($entries as $name => $one) { self::$held[$name] = $one; } }
        }
        function sign_in() { Memory::keep(['nick' => $_POST['nick']]); }
        function page() {
            echo Memory::$held['nick']; // expect: CWE-79
            echo Memory::$held['notice']['style']['class']; // safe: CWE-79
        }
    """
    check({"index.php": code})
