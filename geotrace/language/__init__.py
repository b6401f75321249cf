"""The question reader: a grammar that turns a question's words into facts and goals."""

from geotrace.language.question import check_question, read_facts, read_question
from geotrace.language.reading import Reading

__all__ = ["Reading", "check_question", "read_facts", "read_question"]
