"""What PHP, Java and Go frameworks do by convention: containers, validated requests, routes and collections."""

from tests.labelled import analyse, check

# More classes have a method of this name than a guess by name may choose among.
LOADERS = "<?php\n" + "\n".join(f"class Loader{n} {{ function load($name) {{}} }}" for n in range(4))


def reachability(files):
    return {sink.line: sink.reachability for sink in analyse(files).sinks}


def test_a_documented_property_has_its_class():
    app = """
        <?php
        class Files { function load($name) { readfile($name); } } // expect: CWE-22
        class Icons { function load($name) { readfile($name); } } // safe: CWE-22
        /**
         * @property Files $files
         * @property-read Icons|null $icons
         * @property int $page
         */
        class Base { function __get($name) { return $_GET[$name]; } }
        class Page extends Base {
            function show() {
                $this->files->load($_GET['name']);
                $this->icons->load('logo');
                unlink($this->page); // expect: CWE-22
            }
        }
    """
    check({"app.php": app, "loaders.php": LOADERS})


def test_a_container_gives_the_class_that_it_is_asked_for():
    app = """
        <?php
        class Files { function load($name) { readfile($name); } } // expect: CWE-22
        class Icons { function load($name) { readfile($name); } } // safe: CWE-22
        function show($container) {
            $container->get(Files::class)->load($_GET['name']);
            $container->get(Icons::class)->load('logo');
        }
    """
    check({"app.php": app, "loaders.php": LOADERS})


def test_a_form_request_has_passed_its_rules():
    app = r"""
        <?php
        namespace App;
        use Illuminate\Foundation\Http\FormRequest;
        use Illuminate\Support\Facades\DB;

        class ListRequest extends FormRequest {
            public function rules() { return ['sort' => 'in:name,date', 'q' => 'string', 'logo' => ['image']]; }
        }
        class OpenRequest extends FormRequest {
            public function rules() { return ['logo' => 'file']; }
        }
        class SongController {
            public function index(ListRequest $request) {
                DB::select('SELECT 1 ORDER BY ' . $request->validated('sort')); // safe: CWE-89
                DB::select('SELECT 1 ORDER BY ' . $request->validated('q')); // expect: CWE-89
                $request->logo->move('/srv', $request->logo->getClientOriginalName()); // safe: CWE-434
            }
            public function open(OpenRequest $request) {
                DB::select('SELECT 1 ORDER BY ' . $request->sort); // expect: CWE-89
                $request->logo->move('/srv', $request->logo->getClientOriginalName()); // expect: CWE-434
            }
        }
    """
    check({"app.php": app})


def test_a_symfony_route_fills_only_the_parameters_that_it_names():
    app = r"""
        <?php
        use Symfony\Component\Routing\Attribute\Route;

        #[Route('/{shop}')]
        class Files {
            #[Route('/{id}/{path}', requirements: ['id' => '\d+', 'path' => '.+'])]
            public function remove($id, string $path, string $shop, string $folder) {
                system("rm $id"); // safe: CWE-78
                system("rm $path"); // expect: CWE-78
                system("rm $shop"); // expect: CWE-78
                system("rm $folder"); // safe: CWE-78
            }
        }
    """
    check({"app.php": app})
    assert reachability({"app.php": app})[11] == "unknown"


def test_a_response_with_unknown_headers_needs_a_certain_way():
    app = r"""
        <?php
        use Symfony\Component\HttpFoundation\Response;

        function send($headers) {
            $page = '<p>' . convert($_GET['text']);
            new Response($page, 200, ['X-Id' => 1]); // expect: CWE-79
            new Response($page, 200, ['Content-Type' => 'text/html']); // expect: CWE-79
            new Response($page, 200, $headers); // safe: CWE-79
            new Response('<p>' . $_GET['text'], 200, $headers); // expect: CWE-79
        }
    """
    check({"app.php": app})


def test_laravel_helpers():
    app = r"""
        <?php
        use Illuminate\Http\Request;
        use Illuminate\Support\Facades\{DB, File, Http, Process, Storage};
        use Illuminate\Support\Str;

        function run(Request $request) {
            DB::select('SELECT ' . collect($request->ids)->map(fn ($id) => "'$id'")->implode(',')); // expect: CWE-89
            DB::select('SELECT ' . collect($request->ids)->map(fn ($id) => (int) $id)->implode(',')); // safe: CWE-89
            File::lines(Str::of('/srv/')->append($request->name)); // expect: CWE-22
            File::lines($request->string('name')->basename()); // safe: CWE-22
            File::json('/srv/' . File::name($request->name)); // safe: CWE-22
            Storage::put($request->route('name'), ''); // expect: CWE-22
            Storage::put($request->route()->getName(), ''); // safe: CWE-22
            Process::timeout(5)->run("ls $request->name"); // expect: CWE-78
            Process::run(['sh', '-c', "ls $request->name"]); // expect: CWE-78
            Process::run(['ls', $request->name]); // safe: CWE-78
            Http::pool(fn ($pool) => [$pool->get($request->feed)]); // expect: CWE-918
            Http::get(rescue(fn () => $request->feed)); // expect: CWE-918
            Http::get(rescue(fn () => 'https://example.org')); // safe: CWE-918
            File::get(base_path('.version')); // safe: CWE-22
        }
    """
    check({"app.php": app})
    assert reachability({"app.php": app})[20] == "safe"


def test_java_maps_streams_and_suppliers():
    app = """
        import java.sql.Statement; import java.util.*;
        import java.util.stream.Collectors;
        import javax.servlet.http.*;
        import org.springframework.transaction.support.TransactionTemplate;

        interface Rows { Object get(int owner, String name); }

        class Search {
            void run(HttpServletRequest in, HttpServletResponse out, Statement db, TransactionTemplate tx, Rows rows) {
                String name = in.getParameter("name");
                db.execute(Map.of("a", "x", "b", name).get("b")); // expect: CWE-89
                db.execute(Map.of("a", "x", "b", name).get("a")); // safe: CWE-89
                db.execute(Optional.empty().or(() -> Optional.of(name)).get()); // expect: CWE-89
                db.execute(tx.execute(status -> name)); // expect: CWE-89
                db.execute("SELECT " + rows.get(1, name)); // safe: CWE-89
                var ids = Arrays.stream(name.split(",")).mapToInt(Integer::parseInt).mapToObj(id -> "" + id);
                db.execute(ids.collect(Collectors.joining(","))); // safe: CWE-89
                out.sendRedirect(in.getContextPath() + name); // expect: CWE-601
                out.sendRedirect(in.getContextPath() + "/home"); // safe: CWE-601
            }
        }
    """
    check({"Search.java": app})
    assert reachability({"Search.java": app})[19] == "safe"


def test_go_paths_streams_and_rebound_statements():
    app = """
        package main

        import ("html/template"; "strings"; "github.com/jmoiron/sqlx"; "github.com/labstack/echo/v4")

        func show(db *sqlx.DB, c echo.Context) {
            name := c.QueryParam("name")
            _ = template.URL(name) // expect: CWE-79
            _ = template.URL(c.Request().URL.Path) // safe: CWE-79
            c.Stream(200, "text/html", strings.NewReader(name)) // expect: CWE-79
            c.Stream(200, "text/plain", strings.NewReader(name)) // safe: CWE-79
            db.Exec(db.Rebind("DELETE FROM t WHERE a = " + name)) // expect: CWE-89
            db.Exec(db.Rebind("DELETE FROM t WHERE a = ?"), name) // safe: CWE-89
        }
    """
    check({"main.go": app})
    assert reachability({"main.go": app})[12] == "safe"


def test_a_field_of_its_objects_does_not_hide_what_a_class_inherits():
    app = """
        <?php
        use Illuminate\\Database\\Eloquent\\Model;
        use Illuminate\\Http\\Request;

        class Search extends Model {}
        function remember(Search $search, Request $request) { $search->query = $request->query; }
        function show(Request $request) {
            readfile(Search::query()->toSql()); // safe: CWE-22
            Search::query()->selectSub($request->column, 'a'); // expect: CWE-89
        }
    """
    check({"app.php": app})
