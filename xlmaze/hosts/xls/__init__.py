"""Workbooks of Excel 2003 and earlier. They are only read, with xlrd."""

from xlmaze.hosts.xls.host import XlsHost

__all__ = ["XlsHost"]
