"""A script that reads a workbook from standard input, and prints its sheets as JSON: each name, with rows of text.

It runs in a process of its own. The library lays out every cell between a sheet's corners, so a tiny file with one
far-off cell asks for gigabytes, and ends the process that cannot give them.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_CELLS = 500_000
MAX_MEMORY = 512 * 1024 * 1024


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"  # every number is a float in a workbook, and 5.0 must read as 5
    return str(value)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, cells = {}, 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > MAX_CELLS:
            sys.exit(1)
        sheets[about.name] = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main()
