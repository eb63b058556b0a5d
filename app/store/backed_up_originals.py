"""The original PDFs of backups. All the backups in a folder share one copy of each, in a folder beside them."""

import shutil
from collections.abc import Collection
from pathlib import Path

from app.store.original_files import OriginalFiles, id_of

FOLDER = "backed-up-originals"


def originals_of_backups(folder: Path) -> OriginalFiles:
    return OriginalFiles(folder / FOLDER)


def copy_originals(wanted: Collection[str], source: OriginalFiles, target: OriginalFiles) -> set[str]:
    """Those that the target lacks. Returns the ones that it still lacks, since the source's are gone or damaged."""
    return {each for each in wanted if not target.find(each) and not _copy(each, source, target)}


def mend_originals(wanted: Collection[str], source: OriginalFiles, target: OriginalFiles) -> set[str]:
    """As `copy_originals`, and those that are damaged in the target too."""
    return {each for each in wanted if not _is_whole(each, target) and not _copy(each, source, target)}


def _is_whole(original_id: str, files: OriginalFiles) -> bool:
    file = files.find(original_id)
    return file is not None and id_of(file) == original_id


def _copy(original_id: str, source: OriginalFiles, target: OriginalFiles) -> bool:
    """A real copy, where a link would share any damage."""
    file = source.find(original_id)
    if file is None:
        return False
    with target.arriving() as made:
        try:
            shutil.copyfile(file, made)
        except FileNotFoundError:  # its campaign was deleted a moment ago
            return False
        if is_whole := id_of(made) == original_id:
            target.put(original_id, made)
    return is_whole
