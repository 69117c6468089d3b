"""Files as a spreadsheet saves them."""

import io
import zipfile
from datetime import date

import openpyxl
import xlwt
from odf import opendocument, table, text


def workbook(sheets, hidden=()):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def old_workbook(rows):
    """An `.xls` file."""
    book, data, dated = xlwt.Workbook(), io.BytesIO(), xlwt.easyxf(num_format_str="D-MMM-YY")
    sheet = book.add_sheet("Cards")
    for number, row in enumerate(rows):
        for at, cell in enumerate(row):
            sheet.write(number, at, cell, dated if isinstance(cell, date) else xlwt.Style.default_style)
    book.save(data)
    return data.getvalue()


def open_document(rows):
    """An `.ods` file, which ends as LibreOffice's do in a million empty rows."""
    book, data, sheet = opendocument.OpenDocumentSpreadsheet(), io.BytesIO(), table.Table(name="Cards")
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for value in row:
            kinds = {
                date: {"valuetype": "date", "datevalue": value},
                int: {"valuetype": "float", "value": value},
            }
            line.addElement(cell := table.TableCell(**kinds.get(type(value), {"valuetype": "string"})))
            cell.addElement(text.P(text=str(value)))
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=2**20 - len(rows)))
    rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
    book.spreadsheet.addElement(sheet)
    book.write(data)
    return data.getvalue()


def altered(data, change, part="sheet1.xml"):
    """A workbook with the XML of one part changed."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return out.getvalue()
