import pytest

from coach import evaluation


@pytest.fixture
def hasty_coach(monkeypatch):
    """For tests of the bookkeeping, which need no precision."""
    choices = evaluation.choices

    def hastily(sight, ante, sample="", _worlds=None):
        return choices(sight, ante, sample, 60)

    monkeypatch.setattr(evaluation, "choices", hastily)
