"""Push repositories to the Hugging Face Hub. Only what has changed is sent."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoFile
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError

from geotrace.errors import HubError
from geotrace.model_cards.repos import Repo

# The Hub times a commit out after a minute, and advises fewer than 100 files in one.
MOST_FILES = 90
REFUSALS = {
    401: "the Hub refused the token; set HF_TOKEN to a valid one, or run `hf auth login`",
    402: "the Hub hosts a Gradio Space only on a paid plan or on ZeroGPU, which a free account can "
    "ask for with `--only space --hardware zero-a10g`; everything else has been pushed",
    403: "the token may not write there; use one with write access to that namespace",
}


class Hub:
    """A connection whose token has been accepted. No error of its own quotes the token."""

    def __init__(self) -> None:
        self._token = huggingface_hub.get_token()
        if not self._token:
            raise HubError("no Hugging Face token; set HF_TOKEN, or run `hf auth login`")
        if not (self._token.isascii() and self._token.isprintable()):
            raise HubError("the Hugging Face token holds a stray character; copy it again")
        self._api = HfApi(token=self._token)
        with self._one_line_errors("signing in"):
            self._api.whoami()

    def files(self, repo_id: str, kind: str) -> dict[str, str]:
        """The files of a repository, each with its hash; none if it does not exist."""
        with self._one_line_errors(repo_id):
            try:
                entries = list(self._api.list_repo_tree(repo_id, repo_type=kind, recursive=True))
            except RepositoryNotFoundError:
                return {}
        files = (entry for entry in entries if isinstance(entry, RepoFile))
        return {file.path: file.lfs.sha256 if file.lfs else file.blob_id for file in files}

    def hide(self, repo_id: str, kind: str) -> None:
        with self._one_line_errors(repo_id):
            self._api.update_repo_settings(repo_id, repo_type=kind, private=True)

    def push(self, repo: Repo, private: bool, message: str) -> bool:
        """Bring a repository up to date, and tell whether that changed it.

        `private` hides one that exists too, before anything is sent. Nothing is ever made public.
        """
        api, where = self._api, {"repo_id": repo.id, "repo_type": repo.kind}
        with self._one_line_errors(repo.id):
            there = self.files(repo.id, repo.kind)
            space = {"space_sdk": repo.sdk, "space_hardware": repo.hardware}
            api.create_repo(**where, **space, private=private or None, exist_ok=True)
            if private and not api.repo_info(**where).private:
                self.hide(repo.id, repo.kind)
            if there and repo.hardware:
                api.request_space_hardware(repo.id, repo.hardware)
            commits = _commits(repo, there)
            for operations in commits:
                api.create_commit(**where, operations=operations, commit_message=message)
        return bool(commits)

    @contextlib.contextmanager
    def _one_line_errors(self, subject: str) -> Iterator[None]:
        try:
            yield
        except HubError:
            raise
        except Exception as error:  # the client lets its HTTP library's own errors through
            status = error.response.status_code if isinstance(error, HfHubHTTPError) else 0
            said = " ".join(str(error).replace(str(self._token), "***").split())[:300]
            cause = REFUSALS.get(status) or f"{said or type(error).__name__}; run it again to go on"
            raise HubError(f"{subject}: {cause}") from None


def _commits(repo: Repo, there: dict[str, str]) -> list[list[Any]]:
    """The changes, in commits. If there are several, the repository is unfinished between them."""
    changes: dict[str, Any] = {
        name: CommitOperationDelete(name)
        for name in there
        if name.startswith(repo.owned) and name not in repo.files
    }
    for name, file in repo.files.items():
        if name not in there or there[name] not in _hashes(file):
            changes[name] = CommitOperationAdd(name, file)
    if len(changes) <= MOST_FILES:
        return [list(changes.values())] if changes else []
    operations = [
        *(CommitOperationAdd(name, file) for name, file in repo.unfinished.items()),
        *(change for name, change in changes.items() if name not in repo.unfinished),
        *(CommitOperationAdd(name, repo.files[name]) for name in repo.unfinished),
    ]
    return [operations[at : at + MOST_FILES] for at in range(0, len(operations), MOST_FILES)]


def _hashes(file: Path | bytes) -> tuple[str, str]:
    """What git, and what its large-file storage, would call this content."""
    content = file if isinstance(file, bytes) else file.read_bytes()
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content, usedforsecurity=False)
    return blob.hexdigest(), hashlib.sha256(content).hexdigest()
