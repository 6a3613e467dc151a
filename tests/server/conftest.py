import pytest
import pytest_asyncio

from server.fake_editor import Editor


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running_editor(tmp_path_factory):
    async with Editor.started(tmp_path_factory.mktemp("workspace")) as editor:
        yield editor


@pytest.fixture
def project(tmp_path):
    (tmp_path / ".git").mkdir()
    return tmp_path


@pytest_asyncio.fixture(loop_scope="module")
async def editor(running_editor, project):
    """A module's tests share one server, each with a project and settings of its own."""
    running_editor.reset(project)
    return running_editor
