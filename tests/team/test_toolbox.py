import asyncio

from assay.config import Settings
from assay.team.toolbox import reading_tools
from assay.workspace import Workspace
from tests.trees import write_tree


def test_a_secret_that_the_analysis_recognised_is_masked_once_it_has_run(tmp_path):
    app = 'import jwt\ndef token():\n    return jwt.encode({"a": 1}, "k9-signing-material")\n'
    workspace = Workspace(write_tree(tmp_path / "project", {"app.py": app}))
    tools = {tool.name: tool for tool in reading_tools(workspace, Settings(jobs=1))}
    asyncio.run(tools["dataflow"].call({"path": "app.py", "line": 3}))
    assert 'jwt.encode({"a": 1}, "****' in asyncio.run(tools["read_file"].call({"path": "app.py"})).text
