from pathlib import Path

import pytest


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PARLOUR_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def repository():
    return Path(__file__).parents[3]


@pytest.fixture
def fixtures(repository):
    return repository / "fixtures"
