"""Which files a model may see. The rules come from the trusted side, never from a PR."""

import posixpath
import re
from functools import cached_property, partial

from ripplenote.analysis.change import Role
from ripplenote.analysis.generated import DeclaredRoles
from ripplenote.analysis.roles import MECHANICAL, role_of
from ripplenote.git.tree import Tree
from ripplenote.index.ignore import IgnoreRules, Patterns
from ripplenote.text import ReadFile, decode
from ripplenote.workspace import Workspace

IGNORE_FILES = (".llmignore", ".gitignore")

_CREDENTIALS = re.compile(
    r"""(?:^|/)(?:
      \.env(?:[._-][^/]*|rc)? | \.envs?/.* | \.(?:ssh|gnupg|aws)/.*
    | [^/]*\.(?:env|pem|key|p8|p12|pfx|pkcs12|jks|keystore|ppk|kdbx|keytab|ovpn|gpg|tfvars)
    | [^/]*\.(?:tfstate(?:\.backup)?|tfvars\.json|(?:pem|key)\.(?:bak|old|orig|txt))
    | id_(?:rsa|dsa|ecdsa|ed25519)(?:[._-][^/]*)? | ssh_host_\w+_key
    | [._]netrc | \.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|boto)
    | \.docker/config\.json | \.kube/config | kubeconfig | \.vault[_-]pass[^/]* | \.dev\.vars
    | credentials | \.?(?:credentials|secrets?)\.(?:json|ya?ml|toml|ini|txt|properties)
    | (?:client_secret|service[_-]?account)[^/]*\.json
    )\Z""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class Privacy:
    def __init__(self, workspace: Workspace, tree: Tree) -> None:
        self.tree = tree
        self._read = workspace.read
        self._settings = workspace.settings
        self._llmignore, self._gitignore = (
            IgnoreRules(partial(_read_patterns, workspace.read, name)) for name in IGNORE_FILES
        )
        self._include = Patterns(self._settings.include)
        self._exclude = Patterns(self._settings.exclude)

    def is_private(self, path: str) -> bool:
        """Neither the content nor the symbol names of such a file may reach a model.

        Ask about both paths of a renamed file. A folder's path ends in a slash.
        """
        normal = posixpath.normpath(path).lstrip("/") + "/" * path.endswith("/")
        return bool(_CREDENTIALS.search(normal)) or self._llmignore.matches(normal)

    def is_indexed(self, path: str) -> bool:
        """Whether the file is described and searched."""
        return not (
            self.is_private(path)
            or self._exclude.matches(path)
            or self._gitignore.matches(path)
            or (self._settings.include and not self._include.matches(path))
        )

    def may_send(self, path: str) -> bool:
        return self.is_indexed(path) and self.role(path) not in MECHANICAL

    def role(self, path: str) -> Role:
        return self._declared.of(path) or role_of(path)

    def prepare(self, path: str, text: str) -> str:
        """A whole file as a model should see it, with its line numbers unchanged."""
        if not self._settings.index.strip_comments:
            return text
        from ripplenote.index.comments import strip_comments

        return strip_comments(path, text)

    @cached_property
    def _declared(self) -> DeclaredRoles:
        return DeclaredRoles(self._read(".gitattributes"))


def _read_patterns(read: ReadFile, name: str, folder: str) -> list[str]:
    data = read(folder + name) or b""
    # UTF-16 with no byte order mark must not leave private files unprotected.
    return decode(data).replace("\0", "").split("\n") if data else []
