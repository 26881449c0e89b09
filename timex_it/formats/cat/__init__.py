"""The XML of the CAT annotation tool, in which Ita-TimeBank, EVENTI and MEANTIME come."""
