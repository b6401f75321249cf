"""The question reader: a grammar that turns a question's words into facts and a goal."""

from geotrace.language.question import check_question, read_facts, read_question
from geotrace.language.reading import Quantity, Reading, Unread

__all__ = ["Quantity", "Reading", "Unread", "check_question", "read_facts", "read_question"]
