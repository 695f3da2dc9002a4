"""Settings under `release`."""

from dataclasses import dataclass

from ripplenote.config.fields import Section, setting


@dataclass(frozen=True)
class PackageSettings(Section):
    tag_prefix: str = setting("", "What its tags start with, such as `api-` for `api-1.2.0`.")
    paths: tuple[str, ...] = setting(
        (), "Its files, in gitignore syntax. Changes that touch none of them are left out."
    )


@dataclass(frozen=True)
class ReleaseSettings(Section):
    publish: bool = setting(False, "Publish the release instead of leaving a draft.")
    rolling_draft: bool = setting(
        False, "Keep a draft of what is unreleased, updated on each push to the default branch."
    )
    compare_api: bool = setting(
        True, "Compare the public API at the two tags, to find breaks that nobody declared."
    )
    exclude_labels: tuple[str, ...] = setting(
        ("skip-changelog", "no-changelog"), "Leave out pull requests with any of these labels."
    )
    exclude_authors: tuple[str, ...] = setting(
        (), "Leave out changes by these logins or names. `[bot]` is optional."
    )
    mention_contributors: bool = setting(
        False, "Credit people with a mention, which notifies them, instead of a link."
    )
    packages: tuple[PackageSettings, ...] = setting(
        (), "The separately released packages of a monorepo."
    )
