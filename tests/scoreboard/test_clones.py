from assay.scoreboard.clones import Clones


def files_at(bench, commit):
    with Clones(bench.clones).tree("acme/shop", commit) as tree:
        files = {file.relative_to(tree).as_posix(): file.read_text() for file in tree.rglob("*") if not file.is_dir()}
    assert not tree.exists()
    return files


def test_tree_is_the_commit_without_its_links(bench):
    files = {"a b/é.py": "one\n\ntwo", "empty.py": ""}
    bench.repo.mkdir(parents=True)
    (bench.repo / "link.py").symlink_to("empty.py")
    commit = bench.commit(files)
    bench.commit({"empty.py": "later"})
    assert files_at(bench, commit) == files


def test_bare_clone_that_lacks_a_blob(bench):
    commit = bench.commit({"a.py": "lost", "b.py": "kept"})
    blob = bench.git("rev-parse", "HEAD:a.py")
    (bench.repo / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    work = bench.repo.rename(bench.folder / "work")
    (work / ".git").rename(bench.repo)
    assert files_at(bench, commit) == {"b.py": "kept"}


def test_names_that_git_would_not_check_out_are_left_out(bench, monkeypatch):
    (scratch := bench.folder / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    bench.commit({"a.py": "code"})
    inner = bench.git("rev-parse", "HEAD^{tree}")
    tree = bench.git("mktree", stdin="".join(f"040000 tree {inner}\t{name}\n" for name in ("..", ".git", "src")))
    assert files_at(bench, bench.git("commit-tree", tree, "-m", "odd names")) == {"src/a.py": "code"}
    assert list(scratch.iterdir()) == []
