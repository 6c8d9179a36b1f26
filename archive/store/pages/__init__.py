"""The diary pages that a reader has added: their copies and scans, and the names on them."""

from archive.store.pages.pages import AddedPage, Copy, Pages, PageSummary, Scan, StoredPage

__all__ = ["AddedPage", "Copy", "PageSummary", "Pages", "Scan", "StoredPage"]
