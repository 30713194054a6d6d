import pytest

from spacy_tempboot.files.readers import ReadOptions, read_documents


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    return lambda name, content, **options: list(read_documents(save(name, content), ReadOptions(**options)))
