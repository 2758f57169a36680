"""Fits a page of text to a width. Its indented lines are tables, whose columns stay apart."""

import re
from itertools import groupby, pairwise

from dy73_client.ui.kit.text import width, wrap
from dy73_client.ui.kit.theme import ACCENT, PLAIN, Span

Row = list[Span]
GUTTER = "  "  # the least that separates a table's columns
_CELL = re.compile(r"\S+(?: \S+)*")


def reflow(text: str, columns: int) -> list[Row]:
    """Wrap the paragraphs. A table is left as it is if it fits, and otherwise becomes a list."""
    rows: list[Row] = []
    for is_table, group in groupby(text.strip("\n").split("\n"), lambda line: line[:1] == " "):
        lines = list(group)
        if not is_table:
            rows += [[(part, PLAIN)] for line in lines for part in wrap(line, columns)]
        elif max(map(width, lines)) <= columns:
            rows += [[(line, PLAIN)] for line in lines]
        else:
            rows += _as_list(lines, columns)
    return rows


def _as_list(table: list[str], columns: int) -> list[Row]:
    """List a table's terms with their meanings. If its columns are not such pairs, list cells."""
    starts = [{cell.start() for cell in _CELL.finditer(line)} for line in table]
    edges = sorted(set.intersection(*starts))
    if not edges or len(edges) % 2:
        cells = [cell for line in table for cell in _CELL.findall(line)]
        return [[(GUTTER + part, PLAIN)] for cell in cells for part in wrap(cell, columns - 2)]
    bounds = list(pairwise([0, *edges[1:], None]))
    by_column = [[line[start:end].strip() for line in table] for start, end in bounds]
    terms = [term for column in by_column[::2] for term in column]
    meanings = [meaning for column in by_column[1::2] for meaning in column]
    indent = max(map(width, terms)) + len(GUTTER)
    beside = indent <= columns // 3
    rows: list[Row] = []
    for term, meaning in zip(terms, meanings, strict=True):
        if beside:
            first, *rest = wrap(meaning, columns - indent)
            rows.append([(term + " " * (indent - width(term)), ACCENT), (first, PLAIN)])
            rows += [[(" " * indent + part, PLAIN)] for part in rest]
        else:
            rows += [[(part, ACCENT)] for part in wrap(term, columns)]
            rows += [[(GUTTER + part, PLAIN)] for part in wrap(meaning, columns - len(GUTTER))]
    return rows
