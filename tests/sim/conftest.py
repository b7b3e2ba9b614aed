import pytest

from sim import cli


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs trellis-memory in an empty folder, and gives (status, stdout, stderr)."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return cli.main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run
