"""As much of the Hub's HTTP API as the real clients need to upload and to download."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import yaml

TOKEN, USER = "hf_stand_in_token", "ada"
IN_LFS = (".safetensors", ".parquet", ".png")
REPO = r"(?P<repo>[^/]+/[^/]+)"
API = rf"/api/(?P<kind>model|dataset|space)s/{REPO}"


@dataclass
class Stored:
    private: bool
    files: dict = field(default_factory=dict)
    commits: int = 0
    hardware: str | None = None

    @property
    def sha(self):
        return hashlib.sha1(f"{id(self)} {self.commits}".encode()).hexdigest()


class Refusal(Exception):
    pass


def oid(path, content):
    if path.endswith(IN_LFS):
        return hashlib.sha256(content).hexdigest()
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


class StandIn(ThreadingHTTPServer):
    """`commits_left` counts down to an outage. `requests` has each one's method and path."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.large_files, self.requests = {}, {}, []
        self.commits_left = float("inf")
        self.is_free_account, self.largest_commit = False, 0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    ROUTES = {
        ("GET", "/api/whoami-v2"): "whoami",
        ("POST", "/api/repos/create"): "create",
        ("POST", "/api/validate-yaml"): "validate",
        ("GET", API + "(/revision/.*)?"): "info",
        ("PUT", API + "/settings"): "settings",
        ("POST", API + "/hardware"): "hardware",
        ("GET", API + "/tree/[^/]+/?(?P<path>.*)"): "tree",
        ("POST", API + "/paths-info/.*"): "paths_info",
        ("POST", API + "/preupload/main"): "preupload",
        ("POST", API + "/commit/main"): "commit",
        ("POST", r".*\.git/info/lfs/objects/batch"): "lfs_batch",
        ("PUT", "/lfs/(?P<digest>.*)"): "lfs_upload",
        ("GET", f"(/(?P<kind>dataset|space)s)?/{REPO}/resolve/[^/]+/(?P<path>.+)"): "download",
    }

    def handle_any(self):
        address = urlsplit(self.path)
        self.query = parse_qs(address.query)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.extra_headers, self.status = {}, 200
        self.server.requests.append((self.command, address.path))
        try:
            reply = self.route(self.command.replace("HEAD", "GET"), unquote(address.path))
        except Refusal as refusal:
            self.status, code, reply = *refusal.args[:2], {"error": refusal.args[1]}
            reply |= refusal.args[2] if refusal.args[2:] else {}
            self.extra_headers["X-Error-Code"] = code
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(self.status)
        for name, value in {**self.extra_headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    do_GET = do_HEAD = do_POST = do_PUT = handle_any

    def log_message(self, *_):
        pass

    def route(self, command, path):
        for (method, pattern), name in self.ROUTES.items():
            if method == command and (match := re.fullmatch(pattern, path)):
                given = match.groupdict()
                if "repo" in given:
                    self.id = given.pop("repo")
                    given["repo"] = self.server.repos.get((given.pop("kind") or "model", self.id))
                    if given["repo"] is None or (given["repo"].private and not self.signed_in):
                        raise Refusal(404, "RepoNotFound")
                return getattr(self, name)(**given)
        raise Refusal(404, "NotFound")

    @property
    def signed_in(self):
        return self.headers.get("Authorization") == f"Bearer {TOKEN}"

    def whoami(self):
        if not self.signed_in:
            raise Refusal(401, "InvalidToken")
        return {"name": USER}

    def create(self):
        self.whoami()
        wanted = json.loads(self.body)
        if wanted["organization"] != USER:
            raise Refusal(403, "Forbidden")
        kind, name = wanted.get("type", "model"), f"{USER}/{wanted['name']}"
        reply = {"url": f"{self.server.url}/{kind}s/{name}".replace("/models/", "/")}
        if (kind, name) in self.server.repos:
            raise Refusal(409, "Exists", reply)
        hardware = wanted.get("hardware")
        if self.server.is_free_account and wanted.get("sdk") == "gradio" and not hardware:
            raise Refusal(402, "PaymentRequired")
        private = wanted.get("visibility") == "private"
        self.server.repos[kind, name] = Stored(private, hardware=hardware)
        return reply

    def validate(self):
        if not isinstance(yaml.safe_load(json.loads(self.body)["content"].split("---")[1]), dict):
            raise Refusal(400, "BadMetadata")
        return {}

    def info(self, repo):
        siblings = [{"rfilename": name} for name in repo.files]
        return {"id": self.id, "sha": repo.sha, "private": repo.private, "siblings": siblings}

    def settings(self, repo):
        self.whoami()
        repo.private = json.loads(self.body)["visibility"] == "private"
        return {}

    def hardware(self, repo):
        repo.hardware = json.loads(self.body)["flavor"]
        return {"stage": "BUILDING", "hardware": {"requested": repo.hardware}}

    def entries(self, repo):
        folders = {name[: slash.start()] for name in repo.files for slash in re.finditer("/", name)}
        return [
            {"type": "directory", "path": name, "oid": "0" * 40} for name in sorted(folders)
        ] + [
            {"type": "file", "path": name, "size": len(content), "oid": oid(name, content)}
            for name, content in repo.files.items()
        ]

    def tree(self, repo, path):
        below = re.escape(path + "/") if path else ""
        rest = ".*" if self.query.get("recursive", [""])[0].lower() == "true" else "[^/]*"
        found = [entry for entry in self.entries(repo) if re.fullmatch(below + rest, entry["path"])]
        if path and not found:
            raise Refusal(404, "EntryNotFound")
        return found

    def paths_info(self, repo):
        paths = parse_qs(self.body.decode())["paths"]
        return [entry for entry in self.entries(repo) if entry["path"] in paths]

    def preupload(self, repo):
        return {
            "files": [
                {
                    "path": path,
                    "uploadMode": "lfs" if path.endswith(IN_LFS) else "regular",
                    "shouldIgnore": False,
                    "oid": oid(path, repo.files[path]) if path in repo.files else None,
                }
                for path in (file["path"] for file in json.loads(self.body)["files"])
            ]
        }

    def lfs_batch(self):
        self.whoami()
        objects = json.loads(self.body)["objects"]
        for item in objects:
            if item["oid"] not in self.server.large_files:
                item["actions"] = {"upload": {"href": f"{self.server.url}/lfs/{item['oid']}"}}
        return {"transfer": "basic", "objects": objects}

    def lfs_upload(self, digest):
        if hashlib.sha256(self.body).hexdigest() != digest:
            raise Refusal(400, "BadDigest")
        self.server.large_files[digest] = self.body
        return {}

    def commit(self, repo):
        self.whoami()
        if self.server.commits_left < 1:
            raise Refusal(503, f"Outage while serving {self.headers['Authorization']}")
        self.server.commits_left -= 1
        self.server.largest_commit = max(self.server.largest_commit, self.body.count(b"\n") - 1)
        for line in map(json.loads, self.body.splitlines()):
            value = line["value"]
            match line["key"]:
                case "file":
                    repo.files[value["path"]] = base64.b64decode(value["content"])
                case "lfsFile":
                    repo.files[value["path"]] = self.server.large_files[value["oid"]]
                case "deletedFile":
                    del repo.files[value["path"]]
        repo.commits += 1
        return {
            "commitOid": repo.sha,
            "commitUrl": f"{self.server.url}/{self.id}/commit/{repo.sha}",
        }

    def download(self, repo, path):
        self.extra_headers["X-Repo-Commit"] = repo.sha
        if path not in repo.files:
            raise Refusal(404, "EntryNotFound")
        content = repo.files[path]
        self.extra_headers["ETag"] = f'"{oid(path, content)}"'
        if span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            self.status = 206
            return content[int(span[1]) : int(span[2] or len(content)) + 1]
        return content
