"""Works out the files of one package's next release."""

from dataclasses import replace

from ripplenote.analysis.contracts.values import Contract
from ripplenote.errors import UsageError
from ripplenote.preparing.consuming import consume
from ripplenote.preparing.package import Package, read_package
from ripplenote.records import record
from ripplenote.release.changelog.locate import page_for
from ripplenote.release.changelog.mentions import Mentions
from ripplenote.release.changelog.outline import read_outline
from ripplenote.release.manifests.files import Files
from ripplenote.release.manifests.written import named_places, set_version
from ripplenote.release.values import Finding, Release
from ripplenote.release.versions import Version, parse_version
from ripplenote.text import decode
from ripplenote.workspace import Workspace
from ripplenote.writing.notes.changelog.edit import Mode
from ripplenote.writing.notes.changelog.file import Changelog
from ripplenote.writing.notes.changelog.page import own_page
from ripplenote.writing.notes.rewording import Wording
from ripplenote.writing.notes.write import write_notes


@record
class Prepared:
    release: Release  # As it will be once it is tagged.
    changelog: str
    section: str  # Its text there, without the heading.
    is_rst: bool
    warnings: tuple[str, ...]

    @property
    def tag(self) -> str:
        return self.release.tag or ""


def prepare(
    workspace: Workspace,
    files: Files,
    release: Release,
    web_url: str | None,
    *,
    chosen: Version | None = None,
    settled: Release | None = None,
) -> Prepared | None:
    """Puts the changes into `files`. None when nothing calls for a release.

    What `settled` had is not written again, as people may have deleted or reworded it since.
    """
    package = read_package(workspace, files, release)
    if package.tagged and not (package.previous or chosen):
        raise UsageError(
            f"No {package.prefix}* tag comes before this commit, so the next version is not known; "
            "name the version, or the package with --package or `release.packages`."
        )
    version = chosen or _lowered(package, settled) or _next_version(release, package)
    if version is None:
        return None
    _check(version, package)
    tag = package.prefix + version.text
    warnings = _doubts(release, package, version)
    release = replace(
        release, tag=tag, name=tag, version=version.text, prerelease=version.prerelease
    )
    notes = write_notes(workspace, release, web_url)
    news = _without(release, settled) if settled else release
    page = page_for(version, package.changelog, files.paths)
    if page != package.changelog and page in files.paths:
        package = replace(package, changelog=page, upcoming=[])
    warnings += _write_section(workspace, files, package, page, news, notes.wording, web_url)
    known = [version, package.previous, *(part.version for part in package.upcoming)]
    versions = [each.text for each in known if each] + [place.old for place in package.places[:1]]
    places = package.places + named_places(files, package.version_files, versions)
    set_version(files, places, version.text)
    outline = read_outline(page, decode(files.read(page) or b""))
    part = outline.section_of(version)
    section = "\n".join(outline.body(part)).strip("\n") if part else ""
    return Prepared(release, page, section, outline.rst, (*notes.warnings, *warnings))


def _write_section(
    workspace: Workspace,
    files: Files,
    package: Package,
    page: str,
    release: Release,
    wording: Wording,
    web_url: str | None,
) -> list[str]:
    """Returns warnings. A section that was prepared under another version is taken over."""
    version = parse_version(release.version or "")
    assert version
    changelog = Changelog(package.changelog, files.read(package.changelog) or b"", web_url)
    section = changelog.outline.section_of(version)
    if package.previous is None and section and not section.pending:
        # With no tag to count from, the whole history would go into that one section.
        return [
            f"{package.changelog} already has {version.text}, and there is no tag to tell what is "
            f"new; tag that release as {release.tag}."
        ]
    news, earlier, warnings = release, None, []
    for part in package.upcoming:
        if part.pending or not part.version or part.version.key == version.key:
            continue
        if not _is_committed(workspace, release, package, part.version):
            earlier = part
            continue
        # It may be out, with a tag that this clone lacks, so its text stays where it is.
        said = Mentions("\n".join(changelog.outline.body(part)))
        told = tuple(filter(said.has_entry, news.entries))
        news = _without(news, replace(news, entries=told, breaks=(), notes=()))
        warnings.append(
            f"{package.changelog} has {part.version.text}, which has no tag here; "
            "fetch the tag, or join the two sections."
        )
    changelog.put(news, wording, Mode.PREPARE, earlier)
    text = changelog.finish().text
    if page != package.changelog:
        text = own_page(page, changelog.outline, text, version)
        warnings.append(f"{page} is a new page; add it to the manual's index.")
        if changelog.outline.parts == [earlier]:
            files.write(package.changelog, None)
    files.write(page, changelog.encode(text))
    for fragment in release.fragments:
        consume(workspace, files, release, package, fragment)
    return warnings


def _lowered(package: Package, settled: Release | None) -> Version | None:
    """The version that people put in the place of a higher one that was proposed."""
    proposed = parse_version(settled.next_version) if settled and package.previous else None
    written = (package.stated, package.prepared.version if package.prepared else None)
    return next((each for each in written if each and proposed and each.key < proposed.key), None)


def _next_version(release: Release, package: Package) -> Version | None:
    """The one that the changes call for, unless people have written a higher one."""
    section = package.prepared or next(iter(package.upcoming), None)
    if release.bump == "none" and package.previous and not package.prepared:
        return None
    written = [each for each in (package.stated, section and section.version) if each]
    called_for = parse_version(release.next_version)
    counts = not written or release.is_asked or (package.previous and release.bump != "none")
    # A prerelease that was prepared stands for the version that it leads to.
    if called_for and counts and not any(each.numbers >= called_for.numbers for each in written):
        return called_for
    return max(written, key=lambda version: version.key)


def _check(version: Version, package: Package) -> None:
    if tag := package.tagged.get(version.key):
        raise UsageError(f"{tag} is already tagged; name a later version.")
    if package.previous and version.key < package.previous.key:
        raise UsageError(
            f"{version.text} is lower than {package.previous.text}, which this branch already has; "
            "name a later version, or switch to that series' branch."
        )


def _doubts(release: Release, package: Package, version: Version) -> list[str]:
    called_for = parse_version(release.next_version)
    if package.previous and called_for and (*version.numbers, 0, 0) < called_for.numbers:
        return [f"The changes call for {called_for.text}, which is more than {version.text}."]
    return []


def _is_committed(workspace: Workspace, release: Release, package: Package, old: Version) -> bool:
    committed = workspace.repo.read_object(f"{release.head}:{package.changelog}") or b""
    return read_outline(package.changelog, decode(committed)).section_of(old) is not None


def _about(finding: Finding) -> object:
    """Not its line in the code, which later changes move."""
    subject = finding.subject
    return (subject.name, subject.details) if isinstance(subject, Contract) else subject


def _without(release: Release, settled: Release) -> Release:
    commits = {entry.commits for entry in settled.entries}
    found = set(map(_about, settled.findings))
    broken = {old.id for old in settled.breaks}
    sections = (
        section._replace(entries=tuple(e for e in section.entries if e.commits not in commits))
        for section in release.sections
    )
    return replace(
        release,
        sections=tuple(sections),
        breaks=tuple(b for b in release.breaks if b.id not in broken),
        findings=tuple(each for each in release.findings if _about(each) not in found),
        notes=tuple(note for note in release.notes if note not in settled.notes),
    )
