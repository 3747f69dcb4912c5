"""Workbooks from Excel, LibreOffice and Google Sheets, read within limits."""

import io
import json
import subprocess
import sys
import zipfile

from warcouncil.errors import WarCouncilError
from warcouncil.files.reading import MAX_WORKBOOK_BYTES
from warcouncil.files.sheets import workbook_reader

MAX_INFLATED_BYTES = 8 * 1024 * 1024
_MEGABYTE = 1024 * 1024
_SECONDS_ALLOWED = 20
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how each kind of file starts
_ADVICE = "Copy the cells that you need and paste them, or save that sheet as CSV."


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def sheets_of(content: bytes) -> dict[str, list[list[str]]]:
    """The workbook's visible sheets by name, each as rows of text from its cell A1."""
    if len(content) > MAX_WORKBOOK_BYTES:
        raise WarCouncilError(f"The workbook is over the limit of {MAX_WORKBOOK_BYTES // _MEGABYTE} MB. {_ADVICE}")
    try:
        if content.startswith(_ZIP) and _inflated_size(content) > MAX_INFLATED_BYTES:
            raise WarCouncilError(
                f"The workbook inflates past the limit of {MAX_INFLATED_BYTES // _MEGABYTE} MB. {_ADVICE}"
            )
        command = [sys.executable, "-P", workbook_reader.__file__]
        reader = subprocess.run(command, input=content, capture_output=True, check=True, timeout=_SECONDS_ALLOWED)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, subprocess.SubprocessError):
        raise WarCouncilError(
            "This is not a workbook that can be read: it is damaged, has a password, or spans over "
            f"{workbook_reader.MAX_CELLS:,} cells. {_ADVICE}"
        ) from None
    sheets: dict[str, list[list[str]]] = json.loads(reader.stdout)
    return sheets


def _inflated_size(content: bytes) -> int:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(part.file_size for part in archive.infolist())
