import pytest

from narrator.script.pack import load_script


@pytest.fixture
def en():
    return load_script("en")


@pytest.fixture
def zh():
    return load_script("zh")


@pytest.fixture
def write_pack(tmp_path):
    def write(content):
        folder = tmp_path / "mine"
        folder.mkdir(exist_ok=True)
        (folder / "lines.toml").write_bytes(content.encode() if type(content) is str else content)
        return folder

    return write
