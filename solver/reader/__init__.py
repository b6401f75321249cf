"""The question reader: a grammar that turns a question's words into facts and a goal."""

from geotrace.solver.reader.question import check_question, read_facts, read_question
from geotrace.solver.reader.reading import Quantity, Reading, Unread

__all__ = ["Quantity", "Reading", "Unread", "check_question", "read_facts", "read_question"]
