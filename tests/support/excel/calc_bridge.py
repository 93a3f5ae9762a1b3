"""Run by the Python that has UNO: serves LibreOffice documents over lines of JSON."""

import json
import subprocess
import sys
import time
import traceback
from pathlib import Path

import uno


def options(**values):
    made = [uno.createUnoStruct("com.sun.star.beans.PropertyValue") for _ in values]
    for option, (name, value) in zip(made, values.items(), strict=True):
        option.Name, option.Value = name, value
    return tuple(made)


class Document:
    def __init__(self, desktop, path):
        address = Path(path).resolve().as_uri() if path else "private:factory/scalc"
        self.file = desktop.loadComponentFromURL(address, "_blank", 0, options(Hidden=True))
        self.sheets = self.file.Sheets

    def _cells(self, title, areas):
        cells = self.file.createInstance("com.sun.star.sheet.SheetCellRanges")
        for area in areas:
            cells.addRangeAddress(self.sheets[title][area].RangeAddress, False)
        return cells

    def titles(self):
        return self.sheets.ElementNames

    def is_visible(self, title):
        return self.sheets[title].IsVisible

    def is_protected(self, title):
        return self.sheets[title].isProtected()

    def save(self, path):
        self.file.storeToURL(
            Path(path).resolve().as_uri(), options(FilterName="Calc MS Excel 2007 XML")
        )

    def close(self):
        self.file.close(True)

    def fills(self, title, area):
        block = self.sheets[title][area]
        cells = (block[r, c] for r in range(block.Rows.Count) for c in range(block.Columns.Count))
        shown = ((cell, cell.CellBackColor) for cell in cells)
        return {
            c.AbsoluteName.split(".")[-1].replace("$", ""): f"{n:06X}" for c, n in shown if n >= 0
        }

    def set_fill(self, title, areas, aspect, value):
        assert aspect == "color" or (aspect, value) == ("pattern", "none"), "Calc has only RGB"
        self._cells(title, areas).CellBackColor = int(value, 16) if aspect == "color" else -1

    def set_value(self, title, address, value):
        if isinstance(value, str):
            self.sheets[title][address][0, 0].String = value.removeprefix("'")
        else:
            self.sheets[title][address][0, 0].Value = value

    def set_wall(self, title, left, right, present):
        line = uno.createUnoStruct("com.sun.star.table.BorderLine2")
        line.LineWidth = 60 * present
        self.sheets[title][left].RightBorder2 = self.sheets[title][right].LeftBorder2 = line

    def insert_rows(self, title, number, count):
        self.sheets[title].Rows.insertByIndex(number - 1, count)

    def rename(self, title, new_title):
        self.sheets[title].Name = new_title

    def add_name(self, title, name, formula):
        names = self.sheets[title].NamedRanges
        if names.hasByName(name):
            names.removeByName(name)
        if formula.startswith("'"):
            formula = "$" + formula.replace("!", ".")
        names.addNewByName(name, formula, self.sheets[title][0, 0].CellAddress, 0)

    def names(self, title):
        return sorted(self.sheets[title].NamedRanges.ElementNames)

    def delete_name(self, title, name):
        self.sheets[title].NamedRanges.removeByName(name)

    def add_sheet(self, title, position):
        self.sheets.insertNewByName(title, position)

    def import_sheet(self, other, title, new_title, position):
        """Calc's own importSheet leaves a loaded document in a state that crashes its next save."""
        used = other.sheets[title].createCursor()
        used.gotoEndOfUsedArea(False)
        self.add_sheet(new_title, position)
        end = used.RangeAddress
        self._paste(new_title, other, title, (0, 0, end.EndColumn, end.EndRow))
        for name in other.sheets[title].NamedRanges:  # Excel carries these along; Calc does not
            if name.Name.startswith(("_xlnm", "Excel_BuiltIn")):
                continue
            cells = name.Content.rpartition(".")[2]
            is_text = name.Content.startswith('"')
            self.add_name(
                new_title, name.Name, name.Content if is_text else f"'{new_title}'!{cells}"
            )

    def copy_cells(self, title, other, source_title, area):
        box = other.sheets[source_title][area].RangeAddress
        self._paste(
            title, other, source_title, (box.StartColumn, box.StartRow, box.EndColumn, box.EndRow)
        )

    def _paste(self, title, other, source_title, box):
        giver, taker = other.file.CurrentController, self.file.CurrentController
        giver.select(other.sheets[source_title].getCellRangeByPosition(*box))
        taker.select(self.sheets[title].getCellRangeByPosition(*box))
        taker.Selection.clearContents(1023)  # everything, as a paste in Excel does
        taker.insertTransferable(giver.getTransferable())


def connect(pipe):
    context = uno.getComponentContext()
    resolver = context.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            remote = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return remote.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except uno.getClass("com.sun.star.connection.NoConnectException"):
            time.sleep(0.1)
    raise SystemExit("LibreOffice did not start")


def main(program, profile, pipe):
    words = ["--headless", "--norestore", f"--accept=pipe,name={pipe};urp;"]
    office = subprocess.Popen(
        [program, f"-env:UserInstallation={profile}", *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    desktop, documents = connect(pipe), []
    for line in sys.stdin:
        number, method, *details = json.loads(line)
        details = [documents[d["document"]] if isinstance(d, dict) else d for d in details]
        try:
            if method == "open":
                documents.append(Document(desktop, *details))
            result = (
                len(documents) - 1
                if method == "open"
                else getattr(documents[number], method)(*details)
            )
            print(json.dumps([None, result]), flush=True)
        except Exception:
            print(json.dumps([traceback.format_exc(), None]), flush=True)
    desktop.terminate()
    office.wait(30)


if __name__ == "__main__":
    main(*sys.argv[1:])
