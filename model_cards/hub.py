"""Push repositories to the Hugging Face Hub. Each is one commit, of only what has changed."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

import huggingface_hub
from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError

from geotrace.errors import HubError
from geotrace.model_cards.repos import Repo

REFUSALS = {
    401: "the Hub refused the token; set HF_TOKEN to a valid one, or run `hf auth login`",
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

    def files(self, repo_id: str, kind: str) -> list[str]:
        """The files of a repository; none if it does not exist."""
        with self._one_line_errors(repo_id):
            try:
                return list(self._api.list_repo_files(repo_id, repo_type=kind))
            except RepositoryNotFoundError:
                return []

    def hide(self, repo_id: str, kind: str) -> None:
        with self._one_line_errors(repo_id):
            self._api.update_repo_settings(repo_id, repo_type=kind, private=True)

    def push(self, repo: Repo, private: bool, message: str) -> bool:
        """Bring a repository up to date, and tell whether that changed it.

        `private` hides one that exists too, before anything is sent. Nothing is ever made public.
        """
        api, where = self._api, {"repo_id": repo.id, "repo_type": repo.kind}
        with self._one_line_errors(repo.id):
            api.create_repo(**where, private=private or None, exist_ok=True, space_sdk=repo.sdk)
            before = api.repo_info(**where)
            if private and not before.private:
                self.hide(repo.id, repo.kind)
            there = self.files(repo.id, repo.kind)
            stale = [
                name for name in there if name.startswith(repo.owned) and name not in repo.files
            ]
            operations = [CommitOperationAdd(name, file) for name, file in repo.files.items()]
            commit = api.create_commit(
                **where,
                operations=[*map(CommitOperationDelete, stale), *operations],
                commit_message=message,
            )
        return bool(commit.oid != before.sha)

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
